from .access import Host, Invitation, PasswordAttempt, SignInLink
from .campaign import Campaign, Encounter, HouseRules
from .fight import Combatant, Condition, Hold, Side
from .lab import LabJob
from .log import LogEntry
from .sheets import Character, Creature

__all__ = [
    "Campaign",
    "Character",
    "Combatant",
    "Condition",
    "Creature",
    "Encounter",
    "Hold",
    "Host",
    "HouseRules",
    "Invitation",
    "LabJob",
    "LogEntry",
    "PasswordAttempt",
    "Side",
    "SignInLink",
]
