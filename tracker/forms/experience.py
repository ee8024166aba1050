"""Experience: what a fight earned, and awards by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from grapple_rules.commands import ending
from grapple_rules.commands.ending import LONGEST_TREASURE, Reckoning
from grapple_rules.dice import plain
from grapple_rules.errors import BadInput
from grapple_rules.fight.awards import LONGEST_REASON
from grapple_rules.fight.events import by_kind
from grapple_rules.fight.state import Combatant, Fight, Member
from grapple_rules.games.experience import MOST_XP, read_treasure, treasure_xp

from .base import TextLine, Whole, checked_by


@dataclass(frozen=True)
class Tick:
    who: Combatant
    lot: ending.Lot
    usual: bool  # whether it is ticked unless the DM says otherwise
    ticked: bool


@dataclass(frozen=True)
class FoeGroup:
    """Foes of one name who met one fate."""

    ticks: Sequence[Tick]

    @property
    def worth(self) -> int:
        return sum(ending.worth(tick.who) for tick in self.ticks)

    @property
    def by_hit_dice(self) -> bool:
        return not all(tick.who.sheet.xp for tick in self.ticks)


class ReckoningForm(forms.Form):
    """The ticks are plain boxes named `include`. Beside each, the page says whether it was `usual` or
    `unusual` to tick it, so that a foe who fell after the page was made is not taken for one left out."""

    treasure = TextLine(
        checked_by(read_treasure), required=False, max_length=LONGEST_TREASURE, example="400 sp, 120 gp"
    )
    extra = Whole(0, MOST_XP, label="Other XP", required=False)

    def __init__(self, data: Any, fight: Fight, everyone: Sequence[Combatant], stored: Reckoning) -> None:
        super().__init__(data, initial={"treasure": stored.treasure, "extra": stored.extra or None})
        self._fight = fight
        self._everyone = everyone
        self._stored = stored

    def _sent(self, name: str) -> set[int]:
        sent = set(self.data.getlist(name))  # type: ignore[attr-defined]
        return {who.key for who in self._everyone if str(who.key) in sent}

    def ticks_as_sent(self) -> Reckoning:
        ticked = self._sent("include")
        left_out = self._sent("usual") - ticked
        counted = self._sent("unusual") & ticked
        return Reckoning(left_out=tuple(sorted(left_out)), counted=tuple(sorted(counted)))

    def reckoning(self) -> Reckoning:
        ticks = self.ticks_as_sent()
        given = self.cleaned_data
        return Reckoning(given["treasure"], given["extra"] or 0, ticks.left_out, ticks.counted)

    def _tick(self, who: Combatant) -> Tick:
        fight = self._fight
        reckoning = self.ticks_as_sent() if self.is_bound else self._stored
        usual = ending.usually_included(fight, who)
        return Tick(who, ending.lot_of(fight, who), usual, reckoning.includes(fight, who))

    @property
    def foes(self) -> list[FoeGroup]:
        """The defeated come first. Those still hidden and standing were never met."""
        kin = []
        for lot in (*ending.DEFEATED, "fled", "standing"):
            foes = ending.foes_who_are(self._fight, self._everyone, [lot])
            met = [who for who in foes if lot != "standing" or not who.hidden]
            for like in by_kind(met):
                kin.append(FoeGroup([self._tick(who) for who in like]))
        return kin

    @property
    def sharers(self) -> list[Tick]:
        allies = [who for who in self._everyone if ending.is_ally(self._fight, who)]
        return [self._tick(who) for who in allies if ending.share_of(who)]


def _read_award(text: str) -> int:
    text = plain(text).lower().removesuffix("xp")
    try:
        xp = treasure_xp(read_treasure(text.removeprefix("-").removeprefix("+")))
    except BadInput:
        xp = 0
    if not xp:
        raise BadInput("Give the XP like 100, −100 or 400 sp.")
    return -xp if text.startswith("-") else xp


class AwardForm(forms.Form):
    xp = TextLine(
        _read_award, label="XP", max_length=LONGEST_TREASURE, error_messages={"required": "Give the XP."}
    )
    reason = TextLine(label="For", required=False, max_length=LONGEST_REASON)

    def __init__(self, data: Any, members: Sequence[Member]) -> None:
        super().__init__(data)
        self._members = members
        choices = ["shared", "each", *(str(member.key) for member in members)]
        self.fields["to"] = forms.ChoiceField(choices=[(choice, choice) for choice in choices])

    def clean(self) -> None:
        if self.errors:
            return
        if self.cleaned_data["to"] == "shared" and self.cleaned_data["xp"] < 0:
            raise forms.ValidationError("XP is taken away from one member, or from each.")
        if not any(self.amounts().values()):
            raise forms.ValidationError("Nobody would get any of that.")

    def amounts(self) -> dict[int, int]:
        """By member's key."""
        xp = self.cleaned_data["xp"]
        to = self.cleaned_data["to"]
        if to not in ("shared", "each"):
            return {int(to): xp}
        sheets = {}
        for member in self._members:
            if not member.dead and ending.SHARES[member.sheet.kind]:
                sheets[member.key] = member.sheet
        if to == "each":
            return dict.fromkeys(sheets, xp)
        return dict(zip(sheets, ending.divided(xp, list(sheets.values())), strict=True))
