"""What monsters and spells do. A power is data: nothing here names a monster or a spell."""

from .describe import gist, in_words
from .parser import read_power, read_powers
from .words import BadPower
from .writer import write_power

__all__ = ["BadPower", "gist", "in_words", "read_power", "read_powers", "write_power"]
