from .access import Host, SignInLink
from .campaign import Campaign, Encounter
from .fight import Combatant, Condition, Hold, Side
from .log import LogEntry

__all__ = [
    "Campaign",
    "Combatant",
    "Condition",
    "Encounter",
    "Hold",
    "Host",
    "LogEntry",
    "Side",
    "SignInLink",
]
