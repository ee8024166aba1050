"""A member's XP is what their sheet came with, their shares of fights, and awards by hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Sum
from django.utils import timezone

from grapple_rules import codec
from grapple_rules.commands.party import GiveXp
from grapple_rules.errors import Refusal
from grapple_rules.fight.awards import Award
from grapple_rules.fight.sheet import Sheet
from grapple_rules.fight.state import Member
from grapple_rules.games import game_of
from grapple_rules.games.experience import level_earned, xp_for_next_level

from ..fights import snapshots
from ..models import Campaign


@dataclass(frozen=True)
class Total:
    xp: int
    next_level_at: int | None
    level_earned: int | None


def starting_xp(sheet: Sheet) -> int:
    """A character sheet's XP is what they have earned. A war dog's is only what it is worth to a foe."""
    return (sheet.xp or 0) if sheet.character_class else 0


def awards(campaign: Campaign) -> tuple[Award, ...]:
    return snapshots.stored(snapshots.party_of(campaign)).awards


def of_party(campaign: Campaign, members: Sequence[Member]) -> dict[int, Total]:
    """Returns them by member's key."""
    game = game_of(campaign.ruleset)
    gained = _gained(campaign)
    totals = {}
    for member in members:
        sheet = member.sheet
        xp = max(0, starting_xp(sheet) + gained[member.key])
        is_drained = member.lasting.levels_lost > 0  # Their XP is still that of the old level.
        earned = None if is_drained else level_earned(game, sheet, xp)
        totals[member.key] = Total(xp, xp_for_next_level(game, sheet), earned)
    return totals


def of_member(campaign: Campaign, member: Member) -> int:
    return starting_xp(member.sheet) + _gained(campaign)[member.key]


def award(campaign: Campaign, member: Member, xp: int, reason: str) -> GiveXp:
    has = of_member(campaign, member)
    if xp < 0 and has + xp < 0:
        raise Refusal(f"{member.name} has only {max(0, has):,} XP.", firm=True)
    now = timezone.now().isoformat(timespec="seconds")
    return GiveXp(Award(0, member.key, xp, reason, now), member.name)


def correction(campaign: Campaign, member: Member, total: int) -> list[GiveXp]:
    """Returns the award that makes up the difference, if there is one."""
    difference = max(-codec.LARGEST, total - of_member(campaign, member))
    return [GiveXp(Award(0, member.key, difference, "Corrected"), member.name)] if difference else []


def _gained(campaign: Campaign) -> Counter[int]:
    gained = Counter(dict(campaign.shares.values_list("member").annotate(Sum("xp")).order_by()))
    for given in awards(campaign):
        gained[given.member] += given.xp
    return gained
