"""Commands are stored as JSON, in the log and while one waits for a die."""

from typing import Any

from .. import codec, commands  # noqa: F401  (a command is known once its module is loaded)
from ..engine import Command
from ..json_fields import at, one_of
from . import rules_file  # noqa: F401  (it teaches the codec to write a ruleset)


def write_command(command: Command) -> codec.Record:
    return {"do": command.stored_as, **codec.write(command)}


def read_command(written: Any) -> Command:
    kinds = {kind.stored_as: kind for kind in Command.__subclasses__() if hasattr(kind, "stored_as")}
    fields = dict(written)
    with at("do"):
        name = one_of(kinds)(fields.pop("do", None))
    return codec.read(kinds[name], fields)


codec.register(Command, read_command, write_command)
