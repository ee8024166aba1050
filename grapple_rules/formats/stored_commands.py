"""Commands as JSON, for the log and for one that is waiting for a die."""

from typing import Any

from .. import codec, commands  # noqa: F401  (a command is known once its module is loaded)
from ..engine import Act, Command
from ..json_fields import at, one_of
from . import rules_file  # noqa: F401  (it teaches the codec to write a ruleset)


def write_command(command: Command) -> codec.Record:
    return {"do": type(command).__name__, **codec.write(command)}


def read_command(written: Any) -> Command:
    """One with no name is an action, as format 1 stored those while they waited."""
    kinds = {kind.__name__: kind for kind in Command.__subclasses__()}
    fields = dict(written)
    fields.pop("finishing", None)
    with at("do"):
        name = one_of(kinds)(fields.pop("do", Act.__name__))
    return codec.read(kinds[name], fields)


codec.register(Command, read_command, write_command)
