"""This package says who can do what now, what is likeliest, and what the rules are. It changes no fight."""

from .menu import offers
from .offering import Offer, Selection, command_for, needs, offer, open_to, tangles

__all__ = ["Offer", "Selection", "command_for", "needs", "offer", "offers", "open_to", "tangles"]
