"""What monsters and spells do. A power is data: nothing here names a monster or a spell."""

from .line_reading import read_power, read_powers
from .line_writing import write_power
from .read_back import gist, in_words
from .words import BadPower

__all__ = ["BadPower", "gist", "in_words", "read_power", "read_powers", "write_power"]
