"""Each of these takes one fix out, and the state machine must then find its fault.

They take minutes, so they run only when this file is named.
"""

from dataclasses import replace

import pytest

from grapple_rules.commands import members, prepared
from grapple_rules.fight.state import MEMBER_KEYS, Fight
from tracker.fights import custody, step, writing
from tracker.views import dialogs, guards, once

from ..test_state_machine import play_evenings

MOST_EVENINGS = 60


def end_takes_home_only_wounds(patch):
    def member_of(fight, who):
        return replace(members.member_of(fight, who), sheet=who.arrived.sheet)

    patch.setattr(custody, "member_of", member_of)


def a_prepared_encounter_keeps_the_party_that_it_was_made_with(patch):
    with_party = prepared.with_party
    patch.setattr(prepared, "with_party", lambda stored, party: with_party(stored, party[:3]))


def undo_takes_back_a_key(patch):
    apply = step.Write.apply

    def apply_and_count_back(write, changes):
        apply(write, changes)
        used = [who.key for who in write.stored.everyone if who.key < MEMBER_KEYS]
        write.encounter.next_key = max(used) + 1
        write.stored = replace(write.stored, next_key=write.encounter.next_key)

    patch.setattr(step.Write, "apply", apply_and_count_back)


def spare_dice_go_to_whoever_is_next(patch):
    overruled_entry = writing._overruled_entry

    def with_dice_moved_up(encounter, roll):
        pending = overruled_entry(encounter, roll)
        d20s = [key for key, answer in pending.answers.items() if answer.numbers[0] in (19, 2)]
        moved = dict(zip(d20s, (pending.answers[key] for key in reversed(d20s)), strict=True))
        return replace(pending, answers={**pending.answers, **moved})

    patch.setattr(writing, "_overruled_entry", with_dice_moved_up)


def a_page_that_has_caught_up_may_send_anything(patch):
    for module in (guards, dialogs):
        patch.setattr(module, "check_subject", lambda *arguments: None)


def a_request_has_no_key(patch):
    patch.setattr(once, "claim", lambda request: None)


def the_hidden_have_a_row(patch):
    patch.setattr(Fight, "is_known", lambda fight, who: True)


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (end_takes_home_only_wounds, "End lost something|two sets of figures"),
        (a_prepared_encounter_keeps_the_party_that_it_was_made_with, "A member was left out"),
        (undo_takes_back_a_key, "A key was used twice|landed on someone else"),
        (spare_dice_go_to_whoever_is_next, "changed owner"),
        (a_page_that_has_caught_up_may_send_anything, "another round|someone|its aim|unseen"),
        (a_request_has_no_key, "carried out twice|said not to have been"),
        (the_hidden_have_a_row, "sent a secret"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_machine_finds_it(monkeypatch, plant, complaint):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        play_evenings(MOST_EVENINGS)
