"""This module says what makes someone dangerous, in words, for the DM alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grapple_rules.english import sentence_case
from grapple_rules.fight.events import by_kind
from grapple_rules.fight.measures import SIZES
from grapple_rules.fight.powers import Power
from grapple_rules.fight.sheet import Sheet
from grapple_rules.fight.state import Combatant
from grapple_rules.powers import in_words

from ..players.tags import Tag

MOST_DANGERS = 3
_STEM = 6  # letters, which "paralyses" shares with "Paralysis"


class Danger(NamedTuple):
    name: str
    words: str


def standing(sheet: Sheet) -> str:
    """Returns hit dice or level, and a size that is not a man's."""
    rank = f"level {sheet.level}" if sheet.character_class else f"HD {sheet.hit_dice}"
    return rank if sheet.size_category == "M" else f"{rank} · {SIZES[sheet.size_category].name.lower()}"


def danger_tags(sheet: Sheet) -> tuple[Tag, ...]:
    """Returns a word or two for each danger, to go beside the name in the roster."""
    tags = []
    for power in sheet.powers:
        tags += [Tag(word, "power") for word in _in_a_word(power)]
    if "undead" in sheet.tags:
        tags.append(Tag("undead", "quiet"))
    return tuple(dict.fromkeys(tags))


def _in_a_word(power: Power) -> list[str]:
    if power.traits:
        return [trait.tag() for trait in power.traits if trait.tag()]
    return [power.name.lower()] if power.when in ("hit", "action", "round") else []


def of_actor(who: Combatant) -> Iterator[Danger]:
    """Yields what follows from its blows. Whatever takes an action has a tile."""
    for power in who.sheet.powers:
        if power.when == "hit":
            yield Danger(power.name, in_words(power))
    if words := _left_as_words(who.sheet):
        yield Danger(who.name, words)


def of_targets(targets: Iterable[Combatant], *, immunities: bool = False) -> tuple[Danger, ...]:
    """Returns what may blunt a blow, in a line for each kind. Immunities matter only to a power."""
    dangers = []
    for who, *_ in by_kind(targets):
        defences = [power for power in who.sheet.powers if _matters_to_weapons(power)]
        if immunities:
            defences += [power for power in who.sheet.powers if power.traits and power not in defences]
        sentences = [*map(in_words, defences), _left_as_words(who.sheet)]
        if words := " ".join(sentences).strip():
            dangers.append(Danger(who.name, words))
    return tuple(dangers[:MOST_DANGERS])


def _matters_to_weapons(power: Power) -> bool:
    return any(trait.matters_to_weapons for trait in power.traits)


def _left_as_words(sheet: Sheet) -> str:
    """Returns the sheet's special, less a bare "paralyses" or "undead" that a power or a tag says."""
    if not sheet.special:
        return ""
    said = {word[:_STEM].lower() for word in (*sheet.tags, *(power.name for power in sheet.powers))}
    clauses = []
    for clause in sheet.special.strip(" .").split("; "):
        is_said = " " not in clause and clause[:_STEM].lower() in said
        if clause and not is_said:
            clauses.append(clause)
    return sentence_case(f"{'; '.join(clauses)}.") if clauses else ""
