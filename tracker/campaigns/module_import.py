"""This module makes encounters from a module's rooms, and for wandering monsters."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from threading import Thread
from typing import IO, Any

from django.db import connection, transaction

from grapple_rules import codec
from grapple_rules.commands.combatants import Join
from grapple_rules.english import counted, listed
from grapple_rules.errors import BadInput
from grapple_rules.fight.sheet import MAX_STORED_NAME, Sheet

from .. import fights
from ..importing import rosters
from ..importing.modules.files import Task, read_apart
from ..importing.modules.plans import plan_of
from ..models import Campaign, Encounter, ModuleReading
from ..models.bestiary import LONGEST_ROLL
from . import bestiary

_FOES = "Foes"
_log = logging.getLogger(__name__)


class _Unwanted(Exception):
    """The reading has been given up or called interrupted, or another has taken its place."""


def start_reading(campaign: Campaign, title: str, source: IO[bytes]) -> None:
    """It takes the place of any reading before it. The work is done in another process."""
    scale = campaign.scale()
    finish = partial(plan_of, game=scale.game.key, ascending=scale.ascending)
    known = bestiary.of_campaign(campaign)
    with transaction.atomic():
        Campaign.objects.select_for_update().get(pk=campaign.pk)
        ModuleReading.objects.filter(campaign=campaign).delete()
        reading = ModuleReading.objects.create(campaign=campaign, title=title)
    in_background(partial(_follow, reading.pk, Task(source.read(), known, finish)))


def in_background(work: Callable[[], None]) -> None:
    def work_and_tidy() -> None:
        try:
            work()
        finally:
            connection.close()

    Thread(target=work_and_tidy, daemon=True).start()


def _follow(pk: int, task: Task) -> None:
    """Each report is one statement with no transaction, so that no fight waits for it."""
    row = ModuleReading.objects.filter(pk=pk, problem="")

    def report(doing: str, percent: int) -> None:
        if not row.update(doing=doing, percent=percent):
            raise _Unwanted

    try:
        with suppress(_Unwanted):
            row.update(plan=read_apart(task, report))
    except BadInput as error:
        row.update(problem=str(error))
    except Exception:
        _log.exception("A module could not be read.")
        row.update(problem="Something went wrong in reading it. The server’s log says what.")


def make_room(campaign: Campaign, room: dict[str, Any], prefix: str) -> Encounter:
    """`room` is one of a plan's."""
    arrivals = []
    for group in room["groups"]:
        points = tuple(group["hit_points"])
        figures = codec.read_part(Sheet, group["figures"])
        arrivals.append(
            Join(group["name"], _FOES, points, figures, hit_points_left=tuple(group["hit_points_left"]))
        )
    return fights.create(campaign, room_name(room, prefix), room["text"], _FOES, arrivals)


def room_name(room: dict[str, Any], prefix: str) -> str:
    name: str = f"{prefix}: {room['name']}" if prefix else room["name"]
    return name[:MAX_STORED_NAME]


def keep_creature(campaign: Campaign, group: dict[str, Any]) -> None:
    sheet = Sheet(**codec.read_part(Sheet, group["figures"]))
    bestiary.keep(campaign.owner, group["name"], sheet, group["hit_points_of_kin"][:LONGEST_ROLL])


def wandering_fight(campaign: Campaign, creatures: Iterable[rosters.Creature]) -> Encounter:
    game = campaign.scale().game
    foes = [rosters.arrival(replace(creature, side=""), game, _FOES, Random()).join for creature in creatures]
    who = listed(counted(len(join.hit_points), join.name) for join in foes)
    name = f"Wandering: {who}"[:MAX_STORED_NAME]
    return fights.create(campaign, name, "", _FOES, foes)
