"""An action in progress, kept on the encounter between one die and the next."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from grapple_rules.engine import Act
from grapple_rules.rolls import Answer

from .records import thaw


@dataclass(frozen=True)
class Pending:
    command: Act
    answers: Mapping[str, Answer] = field(default_factory=dict)
    overruling: bool = False  # it takes the place of the newest entry's result

    def write(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def read(cls, command: Mapping[str, Any], answers: Mapping[str, Any], overruling: bool) -> "Pending":
        given = {name: value for name, value in command.items() if name != "do"}
        return cls(thaw(Act, given), {key: thaw(Answer, each) for key, each in answers.items()}, overruling)
