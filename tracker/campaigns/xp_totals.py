"""Each member's XP so far: what their sheet came with, their shares of fights, and awards by hand."""

from dataclasses import dataclass

from django.db.models import Sum
from django.utils import timezone

from grapple_rules import codec
from grapple_rules.errors import Refusal
from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import game_of
from grapple_rules.games.experience import level_earned, xp_for_next_level

from ..models import Campaign, Character
from ..models.character import Award
from . import party_log


@dataclass(frozen=True)
class Total:
    xp: int
    next_level_at: int | None
    level_earned: int | None


def starting_xp(sheet: Sheet) -> int:
    """A character sheet's XP is what they have earned. A war dog's is only what it is worth to a foe."""
    return sheet.xp if sheet.character_class else 0


def of_party(campaign: Campaign, characters: list[Character]) -> dict[int, Total]:
    """By member's key."""
    game = game_of(campaign.ruleset)
    from_fights = _from_fights(campaign)
    totals = {}
    for character in characters:
        sheet = character.sheet
        xp = max(0, _apart_from_fights(character) + from_fights.get(character.key, 0))
        is_drained = character.member.lasting.levels_lost > 0  # their XP is still that of the old level
        earned = None if is_drained else level_earned(game, sheet, xp)
        totals[character.key] = Total(xp, xp_for_next_level(game, sheet), earned)
    return totals


def of_member(character: Character) -> int:
    return _apart_from_fights(character) + _from_fights(character.campaign).get(character.key, 0)


def award(campaign: Campaign, key: int, xp: int, reason: str) -> None:
    with party_log.step(campaign):
        character = campaign.party.get(key=key)
        if xp < 0 and of_member(character) + xp < 0:
            raise Refusal(f"{character.name} has only {max(0, of_member(character)):,} XP.", firm=True)
        if xp:
            given = Award(xp, reason, timezone.now().isoformat(timespec="seconds"))
            character.awards.append(codec.write(codec.checked(given)))
            character.save(update_fields=["awards"])


def correct(campaign: Campaign, key: int, total: int) -> None:
    """Makes up the difference. It is no award for the evening, so it has no time."""
    with party_log.step(campaign):
        character = campaign.party.get(key=key)
        difference = max(-codec.LARGEST, total - of_member(character))
        if difference:
            character.awards.append(codec.write(codec.checked(Award(difference, "Corrected"))))
            character.save(update_fields=["awards"])


def _apart_from_fights(character: Character) -> int:
    return starting_xp(character.sheet) + character.xp_by_hand


def _from_fights(campaign: Campaign) -> dict[int, int]:
    return dict(campaign.shares.values_list("member").annotate(Sum("xp")).order_by())
