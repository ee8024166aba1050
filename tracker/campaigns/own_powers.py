"""A DM's own powers and spells are shared by all their campaigns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from grapple_rules import codec
from grapple_rules.fight.powers import Power, name_key

from ..fights import own_spells
from ..models import OwnPower

MOST = 200


@dataclass(frozen=True)
class OfDm:
    """Their powers are fetched only if someone looks at them."""

    owner_id: int

    def __iter__(self) -> Iterator[Power]:
        return (kept.power for kept in OwnPower.objects.filter(owner_id=self.owner_id))


def by_name(owner: User) -> list[OwnPower]:
    return sorted(OwnPower.objects.filter(owner=owner), key=lambda kept: kept.power.name.casefold())


def called(owner: User, name: str) -> OwnPower | None:
    for kept in OwnPower.objects.filter(owner=owner):
        if name_key(kept.power.name) == name_key(name):
            return kept
    return None


@transaction.atomic
def keep(owner: User, power: Power, kept: OwnPower | None = None) -> None:
    """It takes the place of `kept`, or else of any by that name."""
    kept = kept or called(owner, power.name) or OwnPower(owner=owner)
    kept.figures = codec.write(codec.checked(power))
    kept.save()
    own_spells.announce_change(owner.pk)


@transaction.atomic
def add_missing(owner: User, powers: Iterable[Power]) -> None:
    """These come from a campaign's file. One that the DM already has stays as it is."""
    taken = {name_key(power.name) for power in OfDm(owner.pk)}
    for power in powers:
        if name_key(power.name) not in taken and len(taken) < MOST:
            taken.add(name_key(power.name))
            OwnPower.objects.create(owner=owner, figures=codec.write(power))
    own_spells.announce_change(owner.pk)


@transaction.atomic
def delete(kept: OwnPower) -> None:
    kept.delete()
    own_spells.announce_change(kept.owner_id)
