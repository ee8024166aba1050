"""This package holds what outlives a fight: the party, the bestiary, house rules and exports."""

from . import xp_awards  # noqa: F401  (they listen to every write to a fight)
