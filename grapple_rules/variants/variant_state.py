"""A variant's state is what it remembers from one command to the next."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from .. import codec
from ..fight.state import Fight
from ..play.scene import Scene

Notes = TypeVar("Notes")


class VariantState(Generic[Notes]):
    """Keeps a frozen dataclass in `Fight.variant_state`. Each of its fields needs a default."""

    def __init__(self, kind: type[Notes]) -> None:
        self._kind = kind
        self._blank = kind()
        self._defaults = dict(vars(self._blank))
        self._latest: tuple[Mapping[str, Any], Notes] = ({}, self._blank)

    def read(self, fight: Fight) -> Notes:
        """One command reads the same notes several times over, and checking them is slow."""
        stored, notes = self._latest
        if stored is not fight.variant_state:
            notes = self.understand(fight.variant_state)
            self._latest = (fight.variant_state, notes)
        return notes

    def understand(self, stored: Mapping[str, Any]) -> Notes:
        """Raises `BadInput` for anything that `write` could not have left."""
        return self._blank if stored == {} else codec.read(self._kind, stored)

    def write(self, scene: Scene, notes: Notes) -> None:
        """Defaults are left out, so that blank notes are the same as none."""
        changed = {}
        for name, default in self._defaults.items():
            if getattr(notes, name) != default:
                changed[name] = getattr(notes, name)
        scene.change(variant_state=codec.write_part(self._kind, changed))
        self._latest = (scene.fight.variant_state, notes)

    def clear(self, scene: Scene) -> None:
        scene.change(variant_state={})
