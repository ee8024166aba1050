"""This package reads a typed command: `gob 1-4 grapple aramin 15`, `mazir sleep kob`, `ogre -7`.

Any word may be cut short, so long as only one thing fits. A line is used whole or refused: no word of it is
ever passed over.
"""

from .lines import completions, read_command
from .orders import Order
from .reminders import Summons
from .rulings import Ruling

__all__ = ["Order", "Ruling", "Summons", "completions", "read_command"]
