"""This module builds the menu of actions, which the DM's panel and the phones both show.

A phone passes the redacted fight, so its menu can hold no secret.
"""

from collections.abc import Callable, Iterable

from ..actions import Action
from ..engine import actions_for
from ..fight.state import Fight
from .offering import Offer, Selection, allowed, worked_out

# It finds an action's targets. `allowed` takes those that are selected, and the other ways look for some.
Aim = Callable[[Fight, Action, Selection], Offer]


def offers(
    fight: Fight,
    selection: Selection,
    aim: Aim = allowed,
    *,
    with_odds: bool = True,
    only_usual: bool = False,
    asked_for: str = "",
) -> list[Offer]:
    """Returns an offer of each action, the likeliest first. Some of them are refused.

    Odds take a dry run. With `only_usual`, a rare action therefore has no odds unless it is `asked_for`,
    and is left out if it has no hotkey either.
    """
    menu = []
    for action in actions_for(fight, selection.by):
        may_wait = only_usual and action.key != asked_for
        if may_wait and action.odds_on_request and not action.hotkey:
            continue
        offer = aim(fight, action, selection)
        if with_odds and not (may_wait and offer.is_rare):
            offer = worked_out(offer)
        menu.append(offer)
    return sorted(menu, key=lambda offer: offer.rank)


def offer_of(menu: Iterable[Offer], action_key: str) -> Offer | None:
    return next((offer for offer in menu if offer.action.key == action_key), None)


def proposed(menu: Iterable[Offer]) -> Offer | None:
    """Returns the offer that is chosen until someone picks another."""
    return next((offer for offer in menu if offer.may_be_proposed), None)
