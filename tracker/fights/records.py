"""A fight is stored as plain JSON records: one for itself, and one for each side, combatant and so on.

The log, the rows and exports all hold these. A combatant's record has the figures of its sheet among its own.
"""

from dataclasses import replace
from typing import Any

from grapple_rules import codec
from grapple_rules.codec import Record
from grapple_rules.fight.awards import Award
from grapple_rules.fight.sheet import FIGURES, Sheet
from grapple_rules.fight.state import Combatant, Condition, Fight, Hold, Side, in_roster_order
from grapple_rules.formats import rules_file  # noqa: F401  (it teaches the codec to write a ruleset)
from grapple_rules.json_fields import Fields

Records = dict[str, dict[int, Record]]  # by kind, then by key
Pieces = dict[str, dict[int, Any]]  # the same, as frozen values

ENCOUNTER = "encounter"
KINDS: dict[str, Any] = {
    ENCOUNTER: Fight,
    "side": Side,
    "combatant": Combatant,
    "hold": Hold,
    "condition": Condition,
    "award": Award,
}
_PIECES = ("sides", "combatants", "removed", "holds", "conditions", "awards")
# Undo leaves these alone: the counter never goes back, and the spells are the DM's.
_OUTSIDE_THE_LOG = ("next_key", "own_spells")
ENCOUNTER_FIELDS = tuple(
    name for name in Fight.__dataclass_fields__ if name not in (*_PIECES, *_OUTSIDE_THE_LOG)
)
_COMBATANT_FIELDS = {*Combatant.__dataclass_fields__, *FIGURES} - {"sheet"}


def pieces_of(fight: Fight) -> Pieces:
    return {
        ENCOUNTER: {0: fight},
        "side": dict(fight.sides),
        "combatant": {**fight.combatants, **fight.removed},
        "hold": {hold.holder: hold for hold in fight.holds},
        "condition": {condition.key: condition for condition in fight.conditions},
        "award": {award.key: award for award in fight.awards},
    }


def assemble(pieces: Pieces) -> Fight:
    fight: Fight = pieces[ENCOUNTER][0]
    everyone = in_roster_order(pieces["combatant"].values())
    return replace(
        fight,
        sides=dict(sorted(pieces["side"].items())),
        combatants={key: who for key, who in everyone.items() if not who.removed},
        removed={key: who for key, who in everyone.items() if who.removed},
        awards=tuple(sorted(pieces["award"].values(), key=lambda award: award.key)),
        holds=tuple(sorted(pieces["hold"].values(), key=lambda hold: hold.order)),
        conditions=tuple(sorted(pieces["condition"].values(), key=lambda condition: condition.key)),
    )


def emptied(fight: Fight) -> Fight:
    """Returns it with its own fields alone."""
    return assemble({kind: {} for kind in KINDS} | {ENCOUNTER: {0: fight}})


def to_fight(records: Records) -> Fight:
    pieces: Pieces = {}
    for kind, by_key in records.items():
        pieces[kind] = {key: read(kind, record) for key, record in by_key.items()}
    return assemble(pieces)


def to_records(fight: Fight) -> Records:
    records: Records = {}
    for kind, by_key in pieces_of(fight).items():
        records[kind] = {key: write(kind, piece) for key, piece in by_key.items()}
    return records


def key_of(kind: str, record: Record) -> Any:
    return record.get("holder" if kind == "hold" else "key", 0)


def fields_of(piece: Any) -> dict[str, Any]:
    """Returns what its record is written from."""
    if isinstance(piece, Fight):
        return {name: getattr(piece, name) for name in ENCOUNTER_FIELDS}
    fields = dict(vars(piece))
    if isinstance(piece, Combatant):
        fields |= vars(fields.pop("sheet"))
    return fields


def with_fields(piece: Any, fields: dict[str, Any]) -> Any:
    if isinstance(piece, Combatant):
        own, figures = split_figures(fields)
        return replace(piece, **own, sheet=piece.sheet.with_figures(figures) if figures else piece.sheet)
    return replace(piece, **fields)


def split_figures(fields: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns a combatant's own fields, and those of its sheet."""
    own = dict(fields)
    figures = {name: own.pop(name) for name in FIGURES if name in own}
    return own, figures


def write(kind: str, piece: Any) -> Record:
    return write_part(kind, fields_of(piece))


def write_part(kind: str, fields: dict[str, Any]) -> Record:
    if kind != "combatant":
        return codec.write_part(KINDS[kind], fields)
    own, figures = split_figures(fields)
    return codec.write_part(Combatant, own) | codec.write_part(Sheet, figures)


def read(kind: str, record: Any) -> Any:
    if kind == ENCOUNTER:
        return codec.read(Fight, Fields(record, ENCOUNTER_FIELDS).data)
    if kind != "combatant":
        return codec.read(KINDS[kind], record)
    own, figures = split_figures(Fields(record, _COMBATANT_FIELDS).data)
    return codec.read(Combatant, own | {"sheet": codec.read(Sheet, figures)})


def read_part(kind: str, record: Any) -> dict[str, Any]:
    if kind == ENCOUNTER:
        return codec.read_part(Fight, Fields(record, ENCOUNTER_FIELDS).data)
    if kind != "combatant":
        return codec.read_part(KINDS[kind], record)
    own, figures = split_figures(Fields(record, _COMBATANT_FIELDS).data)
    return codec.read_part(Combatant, own) | codec.read_part(Sheet, figures)
