"""A die belongs to a roll. A ruling can leave it unused, but cannot hand it to anyone else."""

from dataclasses import replace
from random import Random

import pytest

from grapple_rules.advice.handfuls import handful
from grapple_rules.commands.combatants import Hide
from grapple_rules.dice.rolls import Answer, Checked, leads
from grapple_rules.dice.sources import NeedsRoll, TableDice
from grapple_rules.engine import run

from .table import GOBLINS, Table, aramin, goblins
from .test_powers import PARALYSIS, POISON, bx, hero, monster

SKELETONS = [f"Skeleton {number}" for number in (1, 2, 3, 4)]
GHOULS = ["Ghoul 1", "Ghoul 2"]


class Rolling:
    """One action, played a line at a time."""

    def __init__(self, table, *action):
        self.table = table
        self.command = table.command(*action)
        self.answers = {}

    def type(self, *lines):
        for line in lines:
            calls = self.table.calls(self.command, line, self.answers)
            self.play(TableDice(self.answers | calls.attack_rolls, calls))
            calls.check_all_used()
        return self

    def play(self, dice):
        self.asks_for = self.outcome = None
        try:
            self.outcome = run(self.table.fight, self.command, dice)
        except NeedsRoll as needed:
            self.asks_for = needed.request
        self.answers, self.results = dice.answers, dice.results

    def overrule(self, label):
        key = next(key for key, result in self.results.items() if result.request.label == label)
        ruled = replace(self.answers[key], ruling=not self.results[key].success)
        self.play(TableDice(self.answers | {key: ruled}))

    def faces(self, who, purpose="attack"):
        own = [result for result in self.results.values() if result.request.who == self.table[who].key]
        return [result.answer.numbers[0] for result in own if result.request.purpose == purpose]

    @property
    def d20s_left(self):
        return [check.label for check in handful(self.table.fight, self.command, self.answers).values()]


def skeletons():
    table = bx(monster(name="Skeleton", count=4), hero("Wilda", hp=2), hero("Osk", hp=2))
    return Rolling(table, "attack", SKELETONS, ["Wilda", "Osk"])


def ghouls():
    table = bx(monster(PARALYSIS, name="Ghoul", count=2, damage=("1d3",) * 3), hero(), hero("Ilse"))
    return Rolling(table, "attack", GHOULS, ["Brom", "Ilse"])


def test_an_attacker_whose_target_is_ruled_back_up_strikes_with_their_own_d20():
    attack = skeletons().type("18 19 20 2", "5", "5")
    assert [attack.faces(who) for who in SKELETONS] == [[18], [], [20], []]
    attack.overrule("Skeleton 1 attacks Wilda")
    assert attack.asks_for.who == attack.table["Skeleton 2"].key
    attack.type("1")
    assert [attack.faces(who) for who in SKELETONS] == [[18], [19], [20], []]
    assert [attack.faces(who, "damage") for who in SKELETONS] == [[], [1], [5], []]


def test_a_save_that_is_ruled_made_lets_the_routine_go_on_with_its_own_dice():
    attack = ghouls().type("15 2 3 4 5 16", "1 2 4", "3 19")
    assert [attack.faces(who) for who in GHOULS] == [[15], [4, 5, 16]]
    attack.overrule("Brom saves against paralysis")
    assert attack.outcome
    assert [attack.faces(who) for who in GHOULS] == [[15, 2, 3], [4, 5, 16]]
    assert attack.faces("Ilse", "save") == [19]


def test_a_save_that_is_ruled_failed_leaves_the_rest_of_that_routine_unused():
    attack = ghouls().type("15 16 17 4 5 6", "1 18", "2 19", "3 20")
    attack.overrule("Brom saves against paralysis")
    assert attack.asks_for.purpose == "duration"
    attack.type("4")
    assert [attack.faces(who) for who in GHOULS] == [[15], [4, 5, 6]]
    attack.overrule("Brom saves against paralysis")
    assert attack.outcome
    assert attack.faces("Brom", "save") == [18, 19, 20]


def test_a_save_belongs_to_the_hit_that_called_for_it():
    attack = ghouls().type("15 16 3 4 5 6", "1 18", "2 19")
    attack.overrule("Ghoul 1 attacks Brom, 1 of 3")
    assert (attack.faces("Brom", "save"), attack.faces("Ghoul 1", "damage")) == ([19], [2])


def test_the_d20s_left_are_those_at_targets_who_still_stand():
    attack = ghouls().type("15")
    assert attack.d20s_left == []  # Damage comes first.
    attack.type("1 2 4")
    assert attack.d20s_left == [f"Ghoul 2 attacks Ilse, {part} of 3" for part in (1, 2, 3)]


def test_a_handful_skips_a_later_attacker_whose_target_has_fallen():
    attack = skeletons()
    for skeleton, target in zip(SKELETONS, ["Wilda", "Osk"] * 2, strict=True):
        attack.table.set(skeleton, facing=attack.table[target].key)
    attack.type("18", "5")
    assert attack.d20s_left == ["Skeleton 2 attacks Osk", "Skeleton 4 attacks Osk"]
    attack.type("2 3")
    assert [attack.faces(who) for who in SKELETONS] == [[18], [2], [], [3]]


def test_a_reveal_that_renumbers_a_wrestler_leaves_them_their_dice():
    table = Table(goblins(hidden=True), aramin(), grappling="hit_dice_pool")
    key = table["Goblin 3"].key
    grapple = Rolling(table, "grapple", "Goblin 3", "Aramin").type("20 4")
    table.play(Hide((key,), hidden=False))
    assert table.fight[key].label != "Goblin 3"
    grapple.type("3")
    assert grapple.outcome.lines[-1].text.endswith("pins Aramin, 4 to 3.")


class Numbered:
    """It throws at random, and numbers each die so that it can be followed."""

    def __init__(self, random):
        self.random = random
        self.thrown = []

    def take(self, request):
        self.thrown.append(request)
        return Answer("faces", request.dice.throw(self.random), said=str(len(self.thrown)))


def a_melee(random):
    powers = random.sample([PARALYSIS, POISON, "Venom: on a hit, save vs poison or 1d4 damage"], 2)
    mob = monster(*powers, name="Ghoul", count=3, damage=("1d4",) * random.randint(1, 3))
    party = ["Brom", "Ilse", "Pip"][: random.randint(2, 3)]
    table = bx(mob, *(hero(name, hp=random.randint(2, 9)) for name in party))
    return Rolling(table, "attack", [*GHOULS, "Ghoul 3"], party)


def a_brawl(random):
    variant = random.choice(["osric", "d20", "dmg", "unearthed_arcana", "hit_dice_pool", "trollsmyth"])
    table = Table(goblins(size="M"), aramin(hp=random.randint(3, 12)), grappling=variant)
    action = random.choice(["grapple", "pummel"]) if variant in ("dmg", "unearthed_arcana") else "grapple"
    return Rolling(table, action, GOBLINS[:3], "Aramin")


def owners(rolling):
    """Returns each die's roll in the table's words, and the attack roll that it came after."""
    found = {}
    blow = ""
    for result in rolling.results.values():
        request = result.request
        if leads(request):
            blow = request.label
        # Hit dice follow every grapple at once, and a blow at the helpless has no attack roll to go by.
        is_of_that_blow = leads(request) or request.purpose != "contest"
        after = blow if is_of_that_blow and not any_helpless(rolling) else None
        found[result.answer.said] = (request.who, request.label, request.dice), after
    return found


def any_helpless(rolling):
    return any(
        condition.status in ("paralysed", "senseless") for condition in rolling.outcome.fight.conditions
    )


@pytest.mark.parametrize("set_up", [a_melee, a_brawl])
def test_no_die_changes_owner_and_none_is_asked_for_twice_under_any_run_of_rulings(set_up):
    left_unused = 0
    for seed in range(60):
        random = Random(seed)
        rolling, dice = set_up(random), Numbered(random)
        rolling.play(TableDice(calls=dice))
        first_owners = owners(rolling)
        for _ in range(6):
            checks = {key: one for key, one in rolling.results.items() if isinstance(one, Checked)}
            key = random.choice(list(checks))
            ruled = replace(rolling.answers[key], ruling=not checks[key].success)
            rolling.play(TableDice(rolling.answers | {key: ruled}, dice))
            for number, (roll, blow) in owners(rolling).items():
                first_roll, first_blow = first_owners.setdefault(number, (roll, blow))
                assert roll == first_roll, seed
                assert None in (blow, first_blow) or blow == first_blow, seed
            left_unused += len(rolling.answers) - len(rolling.results)
        attacks = [request.label for request in dice.thrown if leads(request) and request.sides == 20]
        assert len(set(attacks)) == len(attacks), seed
    assert left_unused > 100
