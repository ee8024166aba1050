"""A description's figures are read from its sentences, which stay whole in the notes. Model-labelled."""

import pytest

from .test_blow_ups import guarded, repeated
from .test_rooms import pasted


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (
            "The two guards have 7 and 5 hit points and wear chain mail (AC 5).",
            {"count": 2, "ac": 5, "hit_points": (7, 5)},
        ),
        ("Three orcs sleep here, and each has 4 hit points.", {"hit_points": (4, 4, 4)}),
        ("Two bugbears guard the door. They have 15 and 13 hit points.", {"hit_points": (15, 13)}),
        ("Two gnolls with 11 and 9 hit points guard the bridge.", {"hit_points": (11, 9)}),
        ("Two goblins (AC 6, HD 1-1) keep watch. Each has four hit points.", {"hit_points": (4, 4)}),
        ("Osk (AC 4, hp 17) waits. He fights as a 3rd-level fighter.", {"classes": (("fighter", 3),)}),
        (
            "The statue (hp 30, D 2d6, ML 12) wakes. It is AC 2 and has 6 hit dice.",
            {"ac": 2, "hit_dice": "6"},
        ),
        ("Two wolves (AC 7, D 1d6) howl. They fight as 2 HD monsters.", {"hit_dice": "2"}),
        ("The idol (AC 3, hp 25) wakes. It has a THAC0 of 15.", {"thac0": 15}),
        ("The smith (AC 8, hp 12) is brave. His hammer does 1d6+1 damage.", {"damage": ("1d6+1",)}),
        (
            "Brenna is a 5th-level thief with 18 hit points and AC 6.",
            {"name": "Brenna", "level": 5, "hit_points": (18,), "ac": 6},
        ),
    ],
)
def test_a_plain_sentence_is_read_with_a_warning(text, figures):
    [creature] = pasted(text).creatures
    assert {name: getattr(creature, name) for name in figures} == figures
    assert "The description gives" in " ".join(creature.warnings)


@pytest.mark.parametrize(
    ("text", "figure", "kept", "quoted"),
    [
        ("4 orcs (AC 6, HD 1). Behind the barricade they are AC 2.", "ac", 6, "“AC 2”"),
        ("Ulla (AC 5, F2, hp 11) waits. Enraged, she fights as a 4th-level fighter.", "level", 2, "“4th"),
        ("A troll lairs here. If it has fed, it has 40 hit points.", "hit_points", (), "40 hit points"),
        ("Three wolves are penned here. The largest has 16 hit points.", "hit_points", (), "16 hit points"),
        ("Three orcs guard a door. The door has 20 hit points.", "hit_points", (), "20 hit points"),
        ("Three orcs sleep here. They have 5 and 4 hit points.", "hit_points", (), "5 and 4 hit points"),
        (
            "An ogre (AC 5, HD 4) has 6 goblins. Each goblin has 3 hit points.",
            "hit_points",
            (),
            "3 hit points",
        ),
    ],
)
def test_a_figure_that_may_not_be_theirs_is_reported_and_not_used(text, figure, kept, quoted):
    roster = pasted(text)
    assert [getattr(creature, figure) for creature in roster.creatures] == [kept]
    assert f"also gives {quoted}" in " ".join(roster.all_warnings)


def test_each_group_takes_its_own_sentence():
    orcs, ogre = pasted("Two orcs sleep here. Each has 4 hit points. An ogre snores. It has 22 hp.").creatures
    assert (orcs.hit_points, ogre.hit_points) == ((4, 4), (22,))


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Two gnolls (AC 5; HD 2) lounge here. They are bored.", ["Two gnolls lounge here. They are bored."]),
        ("Above hang seven stirges (AC 7, HD 1), asleep.", ["Above hang seven stirges, asleep."]),
        ("The jailer, Big Otto (AC 7; F2; hp 14), snores.", ["The jailer, Big Otto, snores."]),
        (
            "Here six zombies (AC 8; HD 2) shuffle, while a wight (AC 5; HD 3) watches.",
            ["Here six zombies shuffle, while a wight watches."] * 2,
        ),
        ("Here are three dogs. Each has AC 6, HD 2, hp 11, and bites for 2-8.", None),
        ("1. Ants: AC 3, HD 4\n2. Troll: AC 4, HD 6", ["", ""]),
        ("Asp: AC 6; HD 1; #AT 1; D 1-4 + poison", ["#AT 1; D 1-4 + poison"]),
    ],
)
def test_notes_are_whole_sentences(text, notes):
    assert [creature.notes for creature in pasted(text).creatures] == (notes or [text])


def test_a_shared_sentence_lends_no_power():
    text = "A snark (AC 5, HD 2, D 1d6) eyes a boojum (AC 5, HD 2, D 1d6), whose bite causes paralysis."
    assert [len(creature.powers) for creature in pasted(text).creatures] == [0, 1]


@pytest.mark.parametrize(
    "piece", ["Each has 4 hit points. ", "an orc is AC 5 and ", "+1 to hit, ", "has 1, "]
)
@pytest.mark.parametrize("start", ["Two orcs sleep. ", "Orc: AC 6, HD 1, D 1d8, ", "Two orcs (AC 6, HD 1) "])
def test_endless_figures_do_not_stall(start, piece):
    with guarded(piece):
        pasted(start + repeated(piece))


def test_figures_that_are_passed_over_share_one_warning():
    roster = pasted("Gnoll: AC 5, HD 2, hp 9, D 2d4. A lair holds a chief with 3 HD and 16 hit points.")
    assert roster.all_warnings == [
        "Gnoll: The text also gives “3 HD” and 16 hit points. Those were not used."
    ]


@pytest.mark.parametrize("points", ["2 hp", "2-hp", "2 hit point"])
def test_hit_points_may_stand_between_a_count_and_a_name(points):
    roster = pasted(f"An ogre (AC 5, HD 4, D 1d10) feeds three {points} giant rats.")
    assert [(rats.count, rats.hit_points) for rats in roster.creatures[1:]] == [(3, (2, 2, 2))]


def test_hit_points_of_damage_make_no_creature():
    assert (
        pasted("An ogre (AC 5, HD 4, D 1d10) stirs a cauldron (2 hp of damage to touch).").all_warnings == []
    )


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Ysolde, Fighter 2\nAC 4, hp 11\nBattle axe, rope, 3 torches", "names “battle axe”"),
        ("7 Wolf 1d6 30' x 40' AC 7 HD 2+2", "“1d6” may be how many"),
    ],
)
def test_what_may_be_a_missing_figure_is_reported(text, warning):
    assert warning in " ".join(pasted(text).all_warnings)


@pytest.mark.parametrize(
    ("damage", "ways", "is_doubtful"),
    [
        ("1-8 (sword), 1-6 (mace), or 1-4 (sling)", [("1d8",), ("1d6",), ("1d4",)], False),
        ("1d6 bow, 1d8 sword", [("1d6",), ("1d8",)], False),
        ("1d8 sword, 1d6 fire", [("1d8",)], True),
    ],
)
def test_one_attack_with_several_weapons_is_a_choice(damage, ways, is_doubtful):
    [sentry] = pasted(f"Sentry: AC 5; HD 1; #AT 1; D {damage}").creatures
    assert ([routine.damage for routine in sentry.routines], bool(sentry.warnings)) == (ways, is_doubtful)
