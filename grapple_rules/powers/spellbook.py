"""A spell is looked for among a caster's own, then the DM's, then the game's."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ..fight.powers import Power, name_key
from ..fight.state import Combatant, Fight
from ..games import Game, game_of
from .parser import read_power


@cache  # each offer of a spell would otherwise read the whole file
def _book(name: str) -> Mapping[str, Power]:
    text = files(__package__).joinpath(f"spells/{name}.txt").read_text(encoding="utf-8")
    spells = [read_power(line) for line in text.splitlines() if line and not line.startswith("#")]
    return {name_key(spell.name): spell for spell in spells}


def spells_of(game: Game) -> Mapping[str, Power]:
    """Returns them by `name_key`, in order of name."""
    spells: dict[str, Power] = {}
    for book in reversed(game.spellbooks):
        spells |= _book(book)
    return dict(sorted(spells.items()))


def is_borrowed(game: Game, spell: Power) -> bool:
    """True if it is another game's form of the spell, which is our ruling."""
    key = name_key(spell.name)
    return key not in _book(game.spellbooks[0]) and spells_of(game).get(key) == spell


def known_spells(fight: Fight, caster: Combatant) -> Mapping[str, Power]:
    """Returns them by `name_key`."""
    spells = spells_of(game_of(fight.rules))
    own = [*fight.own_spells, *(power for power in caster.sheet.powers if power.when == "spell")]
    if not own:
        return spells
    return {**spells, **{name_key(spell.name): spell for spell in own}}


def spell_named(fight: Fight, caster: Combatant, name: str) -> Power | None:
    return known_spells(fight, caster).get(name_key(name)) if name else None
