"""Everything that the DM can do to a fight, besides having someone take an action."""

from . import (
    changing_rules,
    combatants,
    conditions,
    ending,
    joining,
    morale,
    notes,
    powers,
    reaction,
    reminders,
    rounds,
    set_holds,
    wounds,
)

# Importing them all here is what lets a stored command be found by its name.
__all__ = [
    "changing_rules",
    "combatants",
    "conditions",
    "ending",
    "joining",
    "morale",
    "notes",
    "powers",
    "reaction",
    "reminders",
    "rounds",
    "set_holds",
    "wounds",
]
