"""The players never see a gap where a hidden creature's number is."""

from random import Random

from grapple_rules.commands.combatants import Hide, Remove

from .table import Table, aramin, goblins


def numbers_seen(table):
    kin = [who for who in table.fight.combatants.values() if who.name == "Goblin"]
    return sorted(who.number or 1 for who in kin if not who.hidden)


def test_one_revealed_out_of_order_takes_the_next_number():
    table = Table(goblins(2), goblins(3, hidden=True), aramin())
    last = table["Goblin 5"].key
    table.play(Hide((last,), False))
    assert table["Goblin 3"].key == last
    assert table.told_to_players == ["Goblin 3 appears."]
    assert table.told[:2] == ["Goblin 5 is now Goblin 3.", "Goblin 3, still hidden, is now Goblin 5."]


def test_one_hidden_before_the_fight_takes_the_last_number():
    table = Table(goblins(4), aramin(), initiative=None)
    second = table["Goblin 2"].key
    table.play(Hide((second,), True))
    assert (table["Goblin 4"].key, numbers_seen(table)) == (second, [1, 2, 3])


def test_one_revealed_alone_has_no_number_and_the_next_is_the_second():
    table = Table(goblins(3, hidden=True), aramin())
    first, _, last = table.keys(["Goblin 1", "Goblin 2", "Goblin 3"])
    table.play(Hide((last,), False))
    assert table.told_to_players == ["Goblin appears."]
    table.play(Hide((first,), False))
    assert (table["Goblin"].key, table["Goblin 2"].key) == (last, first)


def test_one_left_in_view_before_the_fight_has_a_number_only_while_it_has_company():
    table = Table(goblins(3), aramin(), initiative=None)
    first, second, third = table.keys(["Goblin 1", "Goblin 2", "Goblin 3"])
    table.play(Hide((first, third), True))
    assert table["Goblin"].key == second
    table.play(Hide((first,), False))
    assert (table["Goblin 1"].key, table["Goblin 2"].key) == (second, first)


def test_one_who_was_met_comes_back_under_its_number_and_never_hands_it_on():
    table = Table(goblins(3), aramin())
    second, third = table.keys(["Goblin 2", "Goblin 3"])
    table.play(Hide((second, third), True))
    table.play(Hide((third,), False))
    assert table["Goblin 3"].key == third
    table.play(Remove(second))
    table.play(goblins(1))
    assert numbers_seen(table) == [1, 3, 4]


def test_no_order_of_arriving_revealing_and_removing_leaves_a_gap():
    for seed in range(40):
        random = Random(seed)
        table = Table(aramin(), initiative=[3])
        for _ in range(12):
            hidden = [who.key for who in table.fight.combatants.values() if who.hidden]
            steps = [goblins(random.randint(1, 3), hidden=random.random() < 0.7)]
            if hidden:
                some = random.sample(hidden, min(len(hidden), random.randint(1, 2)))
                steps += [Hide(tuple(some), False), Remove(some[0])]
            table.play(random.choice(steps))
            seen = numbers_seen(table)
            assert seen == list(range(1, len(seen) + 1))
            labels = [who.label for who in table.fight.combatants.values()]
            assert len(set(labels)) == len(labels)
            assert seen != [1] or "Goblin" in labels
