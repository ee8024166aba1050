"""A phone's cookie goes to one address, so its seat is lost when this computer's address changes."""

from collections import Counter
from dataclasses import dataclass

from grapple_rules.english import listed

from ..hosting import network
from ..models import Campaign, Place
from ..players import seats


@dataclass(frozen=True)
class LostSeats:
    campaign: int
    seats: frozenset[int]
    names: str
    returning: str  # the names that a phone has asked to have back
    asked_places: str  # their keys, so that the DM gives back only what they saw


def among(places: list[Place]) -> LostSeats | None:
    addresses = {place.seat.address for place in places if place.granted}
    left = {address for address in addresses if address and network.has_moved_from(address)}
    lost = {place.role: place for place in places if place.granted and place.seat.address in left}
    if not lost:
        return None
    asked = [place for place in places if not place.granted and place.role in lost]
    askers = Counter(place.role for place in asked)
    returning = [place for place in asked if askers[place.role] == 1]  # The DM chooses between rivals.
    return LostSeats(
        campaign=places[0].seat.campaign_id,
        seats=frozenset(place.seat_id for place in lost.values()),
        names=listed(place.name for place in lost.values()),
        returning=listed(place.name for place in returning),
        asked_places=" ".join(str(place.pk) for place in returning),
    )


def keys(campaign: Campaign) -> frozenset[int]:
    lost = among(seats.places_in(campaign))
    return lost.seats if lost else frozenset()
