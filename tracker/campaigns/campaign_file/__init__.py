"""A whole campaign is saved as one JSON file, history included."""

from .exporting import write_campaign
from .importing import add_campaign

__all__ = ["add_campaign", "write_campaign"]
