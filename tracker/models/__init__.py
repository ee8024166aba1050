from .access import Host, Invitation, PasswordAttempt, SignInLink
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
    "Invitation",
    "LogEntry",
    "PasswordAttempt",
    "Side",
    "SignInLink",
]
