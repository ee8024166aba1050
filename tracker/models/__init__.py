from .access import Host, SignInLink
from .campaign import Campaign, Encounter, HouseRules
from .fight import Combatant, Condition, Hold, Side
from .log import LogEntry

__all__ = [
    "Campaign",
    "Combatant",
    "Condition",
    "Encounter",
    "Hold",
    "Host",
    "HouseRules",
    "LogEntry",
    "Side",
    "SignInLink",
]
