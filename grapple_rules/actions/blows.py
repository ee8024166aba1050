"""This module says who strikes whom, when an attack has several attackers, parts or targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ..dice import Dice
from ..fight.events import numbered
from ..fight.state import Combatant
from .base import Move


@dataclass(frozen=True)
class Blow:
    attacker: Combatant
    target: Combatant
    dice: Dice
    part: int  # of the attacker's routine, from 1
    parts: int

    def label(self, *, naming_target: bool) -> str:
        label = f"{self.attacker.label} attacks"
        if naming_target:
            label += f" {self.target.label}"
        if self.parts > 1:
            label += f", {self.part} of {self.parts}"
        return label


def share_out(move: Move, routines: Sequence[Sequence[Dice]]) -> list[Blow]:
    """Attackers are spread evenly over the targets. Where they are too few, so are their routines' parts."""
    by_parts = len(move.by) < len(move.targets)
    shares = sum(len(parts) for parts in routines) if by_parts else len(move.by)
    targets = move.targets[:shares]
    kept = [] if by_parts else _pairings_kept(move)
    blows: list[Blow] = []
    for place, attacker in enumerate(move.by):
        parts = routines[place]
        for part, dice in enumerate(parts, 1):
            share = len(blows) if by_parts else place
            target = kept[place] if kept else targets[share * len(targets) // shares]
            blows.append(Blow(attacker, target, dice, part, len(parts)))
    return blows


def _pairings_kept(move: Move) -> list[Combatant]:
    """Returns each attacker's target: the one they were facing, or else whoever has the fewest on them.

    Empty if nobody was facing any of them, or if a target would be left out.
    """
    targets = {target.key: target for target in move.targets}
    crowding = dict.fromkeys(targets, 0)
    for attacker in move.by:
        if attacker.facing in targets:
            crowding[attacker.facing] += 1
    if not any(crowding.values()):
        return []
    paired = []
    for attacker in move.by:
        key = attacker.facing
        if key is None or key not in targets:
            key = min(crowding, key=crowding.__getitem__)
            crowding[key] += 1
        paired.append(targets[key])
    return paired if all(crowding.values()) else []


def flurries(blows: Sequence[Blow]) -> list[list[Blow]]:
    """The runs of blows by one attacker at one target."""
    runs = groupby(blows, lambda blow: (blow.attacker.key, blow.target.key))
    return [list(run) for _, run in runs]


def who_strikes_whom(blows: Sequence[Blow]) -> list[str]:
    attackers: dict[str, dict[int, Combatant]] = {}
    for blow in blows:
        attackers.setdefault(blow.target.label, {})[blow.attacker.key] = blow.attacker
    return [f"At {target}: {numbered(group.values())}." for target, group in attackers.items()]
