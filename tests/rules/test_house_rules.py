import itertools
from dataclasses import replace

import pytest

from grapple_rules.advice.rules_card import card
from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.errors import BadInput
from grapple_rules.fight.ruleset import House
from grapple_rules.formats.rules_file import every_setting, read_house, write_house
from grapple_rules.variants import VARIANTS
from grapple_rules.variants.outcome_table import TableSetting

from .table import GOBLINS, Table, aramin, goblins, ruleset

SETTINGS = every_setting()


def test_the_houses_numbers_are_the_ones_rolled():
    house = {"chgowiz.group_bonus": 3, "chgowiz.size_step": 1, "chgowiz.held_penalty": -1}
    table = Table(
        house=house | {"chgowiz.grab_damage": "1d6", "chgowiz.pummel_bonus": 5, "common.bare_hands": "1d3"}
    )
    table.do("grapple", GOBLINS, "Aramin", [9, 6])
    assert (table.rolls, table["Aramin"].hp) == ([(9 + 9 - 1, 17, True)], 14)
    table.do("break_free", "Aramin", dice=[5])
    assert table.rolls == [(5 + 2 + 1 - 4, 11, False)]
    table.round()
    table.do("pummel", "Goblin 1", "Aramin", [12, 3])
    assert table["Aramin"].hp == 11


def test_the_house_decides_on_naturals_and_on_death():
    table = Table(goblins(), aramin(hp=1), house={"common.naturals": "always", "common.death_at": -3})
    table.do("attack", "Goblin 1", "Aramin", [20, 4], modifier=-10)
    assert table.told[-1] == "Aramin is slain."


def test_the_house_sets_crowd_limits_and_height_fractions():
    crowded = Table(options=["crowd_limit"], house={"chgowiz.crowd_s_on_m": 3})
    assert "no room" in crowded.refusal("grapple", GOBLINS, "Aramin")
    easy = Table(grappling="trollsmyth", house={"trollsmyth.hold_at": "2/3"}).holding("Goblin 1", "Aramin")
    assert easy.status("Aramin") == {"held"}


def test_every_setting_survives_being_written_and_read():
    house = House("Ours", {key: setting.default for key, setting in SETTINGS.items()})
    assert read_house(write_house(house)) == house


def rows(*spans, **more):
    return {
        "result_table.table": {
            "dice": "2d6",
            "rows": [{"roll": span, "words": "x", **more} for span in spans],
        }
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"chgowiz.group_bonus": "lots"}, "chgowiz.group_bonus: Give a whole number from −20 to 20."),
        ({"chgowiz.group_bonus": True}, "chgowiz.group_bonus: Give a whole number"),
        ({"chgowiz.grupbonus": 1}, "Did you mean “chgowiz.group_bonus”?"),
        ({"common.bare_hands": "1d"}, "common.bare_hands: “1d” is not dice"),
        ({"trollsmyth.hold_at": "1/0"}, "trollsmyth.hold_at: Give a fraction"),
        ({"trollsmyth.hold_at": "1/8"}, "trollsmyth.hold_at: Anchoring"),
        (rows("2-4", "7-9", "11-12"), "No row covers 5-6 and 10."),
        (rows("2-8", "7-12"), "More than one row covers 7-8."),
        (rows("1-12"), "2d6 rolls 2-12. Beyond that: 1-12."),
        (rows("12-2"), "rows: row 1: roll: Give one total"),
        (rows("2-12", effects=["pinned"]), "row 1: Say how many rounds “pinned” lasts."),
        (rows("2-12", effects=["on fire"]), "row 1: effects: item 1: “on fire” is not known."),
    ],
)
def test_a_bad_house_rule_names_its_field(changes, message):
    with pytest.raises(BadInput) as error:
        read_house({"format": 1, "name": "Ours", "changes": changes})
    assert message in str(error.value)


def paragraphs(rules):
    made = card(rules)
    return list(itertools.chain(*made.grappling.values(), *made.common.values()))


def other_value(setting):
    for written in ("1/2", 1, 3, 0, -1, "1d4", "always", "never", "off"):
        try:
            if setting.read(written) != setting.default:
                return setting.write(setting.read(written))
        except BadInput:
            continue
    raise AssertionError(setting.key)


@pytest.mark.parametrize(
    "key", [key for key, setting in SETTINGS.items() if not isinstance(setting, TableSetting)]
)
def test_every_house_rule_is_marked_on_the_card(key):
    variant = VARIANTS.get(key.partition(".")[0], VARIANTS["chgowiz"])
    book = {
        "grappling": variant.key,
        "options": [option.key for option in variant.options],
        "sequence": "by_weapon",
    }
    assert not any(paragraph.changed for paragraph in paragraphs(ruleset(**book)))
    assert any(
        paragraph.changed
        for paragraph in paragraphs(ruleset(**book, house={key: other_value(SETTINGS[key])}))
    )


@pytest.mark.parametrize(
    ("variant", "option"), [(key, option.key) for key in VARIANTS for option in VARIANTS[key].options]
)
def test_every_option_shows_on_the_card(variant, option):
    assert paragraphs(ruleset(grappling=variant, options=[option])) != paragraphs(ruleset(grappling=variant))


@pytest.mark.parametrize(
    ("variant", "told", "status"),
    [
        ("hit_dice_pool", "Goblin 1 still holds Aramin.", {"held", "pinned", "prone"}),
        ("osric", "Aramin is no longer pinned: there are no pins now.", {"held", "prone"}),
        ("trollsmyth", "Aramin is anchored.", {"anchored", "prone"}),
        ("result_table", "Goblin 1 lets go of Aramin: there are no holds now.", {"prone"}),
    ],
)
def test_changing_variant_says_what_becomes_of_the_holds(variant, told, status):
    table = Table().holding("Goblin 1", "Aramin", pinned=True, prone=True)
    table.play(ChangeRules(replace(table.fight.rules, grappling=variant)))
    assert told in table.told
    assert table.status("Aramin") == status
