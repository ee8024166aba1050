from .access import Host, Invitation, PasswordAttempt, SignInLink, Withdrawn
from .bestiary import Creature
from .campaign import Campaign, Encounter, HouseRules
from .character import Character
from .fight import Award, Combatant, Condition, Hold, Side
from .lab import LabJob
from .log import LogEntry
from .module import ModuleReading
from .own_power import OwnPower
from .seat import InitiativeDie, Place, Proposal, Seat
from .share import Share
from .submission import Repeated, Submission

__all__ = [
    "Award",
    "Campaign",
    "Character",
    "Combatant",
    "Condition",
    "Creature",
    "Encounter",
    "Hold",
    "Host",
    "HouseRules",
    "InitiativeDie",
    "Invitation",
    "LabJob",
    "LogEntry",
    "ModuleReading",
    "OwnPower",
    "PasswordAttempt",
    "Place",
    "Proposal",
    "Repeated",
    "Seat",
    "Share",
    "Side",
    "SignInLink",
    "Submission",
    "Withdrawn",
]
