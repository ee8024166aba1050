"""The common creatures, and finding one by name.

bestiary.csv has a row for each creature, and a second that holds only what OSRIC has differently.
bestiary_powers.txt has what each can do.
"""

import csv
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from grapple_rules.english import plural, singular
from grapple_rules.fight.powers import Power
from grapple_rules.games import Game
from grapple_rules.powers import read_power

from ..regex import Regex
from .creature import Creature
from .rows import read_row

_FIGURES = "name ac thac0 hd hp attacks movement saves morale xp size height special"
_ACCENTS_AND_APOSTROPHES = Regex("[\u0300-\u036f'’]")
_PLAIN_WORD = Regex(r"[^\W_]+")


class Bestiary:
    """The game's creatures and the DM's `own`, which replace any of the same name."""

    def __init__(self, game: Game, own: Iterable[Creature] = (), *, corrects_slips: bool = True) -> None:
        self.game = game
        self.corrects_slips = corrects_slips  # not where names are likely to be new
        stock = _stock(game.bestiary)
        by_name = {_key(creature.name): creature for creature, _ in stock}
        by_name |= {_key(creature.name): creature for creature in own}
        self.creatures = sorted(by_name.values(), key=lambda creature: creature.name.casefold())

        self._names: dict[str, Creature] = {}  # with their other names
        for creature, aliases in stock:
            for alias in aliases:
                self._names[_key(alias)] = by_name[_key(creature.name)]
        self._names |= by_name
        self._spellings = {_spelling(plural(name)): creature for name, creature in self._names.items()}
        self._spellings |= {_spelling(name): creature for name, creature in self._names.items()}

    def find(self, name: str) -> Creature | None:
        """Forgives case, plurals, accents, spaces, and the order of "rat, giant"."""
        for spelling in _spellings_of(name):
            if spelling in self._spellings:
                return self._spellings[spelling]
        return None

    def nearest(self, name: str) -> list[Creature]:
        """What a slip of the keys may have meant, likeliest first."""
        close = get_close_matches(_spelling(name), self._spellings, n=6, cutoff=0.75)
        return _distinct(self._spellings[spelling] for spelling in close)[:3]

    def suggest(self, typed: str) -> list[Creature]:
        """Names that begin as typed, then names with a later word that does."""
        start = _key(typed)
        if not start:
            return []
        found = [self.find(typed)]
        found += [creature for creature in self.creatures if _key(creature.name).startswith(start)]
        found += [creature for name, creature in self._names.items() if f" {start}" in f" {name}"]
        return _distinct(found) or self.nearest(typed)

    def search(self, query: str) -> list[Creature]:
        """Those with every word in their names, special attacks or powers. No words finds everyone."""
        words = [singular(word) for word in _key(query).split()]
        if not words:
            return list(self.creatures)
        found = [self.find(query)]
        found += [creature for name, creature in self._names.items() if _has_all(name, words)]
        for creature in self.creatures:
            if _has_all(_what_it_does(creature), words):
                found.append(creature)
        return _distinct(found) or self.nearest(query)


def is_called(creature: Creature, name: str) -> bool:
    """By its own name, in any number or order, rather than by another name for it or by a slip."""
    own = {_spelling(creature.name), _spelling(plural(creature.name))}
    return not own.isdisjoint(_spellings_of(name))


def _distinct(found: Iterable[Creature | None]) -> list[Creature]:
    return [creature for creature in dict.fromkeys(found) if creature]


def _spellings_of(name: str) -> list[str]:
    last, _, first = name.partition(",")
    spellings = []
    for order in (name.strip(), f"{first} {last}".strip()):
        spellings += [_spelling(order), _spelling(singular(order))]
    return spellings


def _what_it_does(creature: Creature) -> str:
    figures = creature.settled or vars(creature)
    powers = [power.name for power in figures.get("powers", ())]
    return " ".join(map(_key, [creature.name, creature.special, *powers, *figures.get("tags", ())]))


def _has_all(text: str, words: list[str]) -> bool:
    return all(word in text for word in words)


def _spelling(name: str) -> str:
    return _key(name).replace(" ", "")


def _key(name: str) -> str:
    """Lower-case words, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name[:200].casefold())
    return " ".join(_PLAIN_WORD.findall(_ACCENTS_AND_APOSTROPHES.sub("", letters)))


@cache  # reading the files takes many times as long as the rest of making a Bestiary
def _stock(book: str) -> list[tuple[Creature, list[str]]]:
    """Each creature, with its other names."""
    rows: dict[str, dict[str, str]] = {}
    for row in csv.DictReader(_lines_of("bestiary.csv"), restval=""):
        name = row["name"]
        if name not in rows:
            rows[name] = row
        elif row["game"] == book:
            rows[name] |= {column: text for column, text in row.items() if text}
    powers = stock_powers(book)
    return [(_creature(row, powers.get(name, ())), _aliases(row)) for name, row in rows.items()]


def stock_names() -> set[str]:
    return {row["name"] for row in csv.DictReader(_lines_of("bestiary.csv"))}


def stock_powers(book: str) -> dict[str, tuple[Power, ...]]:
    """By the creature's name. What the book says of one replaces what is said for every game."""
    sections: dict[str, list[Power]] = {}
    for line in _lines_of("bestiary_powers.txt"):
        if line.startswith(" "):
            last_heading = next(reversed(sections))
            sections[last_heading].append(read_power(line.strip()))
        elif line and not line.startswith("#"):
            sections[line] = []

    usual = {}
    different = {}
    for heading, powers in sections.items():
        names, _, only_in = heading.removesuffix(")").partition(" (")
        for name in names.split(", "):
            if not only_in:
                usual[name] = tuple(powers)
            elif only_in == book:
                different[name] = tuple(powers)
    return usual | different


def _lines_of(filename: str) -> list[str]:
    return files(__package__).joinpath(filename).read_text(encoding="utf-8").splitlines()


def _aliases(row: dict[str, str]) -> list[str]:
    return row["also"].split("/") if row["also"] else []


def _creature(row: dict[str, str], powers: tuple[Power, ...]) -> Creature:
    creature = read_row({column: row[column] for column in _FIGURES.split()})
    return replace(
        creature,
        singular=True,
        estimated=True,
        harmless=not creature.routines,
        powers=powers,
        tags=tuple(row["tags"].split()),
        turning_rank=row["turning_rank"],
        undead_type=int(row["undead_type"]) if row["undead_type"] else None,
    )
