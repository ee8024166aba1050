from tracker.models import LogEntry

from .dm import GOBLINS, text


def test_one_undo_brings_back_hit_points_hold_and_turn(dm):
    dm.grab()
    before = dm.fight
    dm.hurt("Goblin 1", "55")
    assert "Undone: Goblin 1 takes 55 damage." in text(dm.post("undo/"))
    assert dm.fight == before


def test_everything_undoes_to_the_start_and_no_further_and_then_redoes(dm):
    steps = (
        dm.round,
        lambda: dm.act("grapple", GOBLINS, "Aramin", "15 2"),
        lambda: dm.add("2 wolves", hit_dice="2+2", new_side="Wolves"),
        lambda: dm.on("Bugbear", "reveal/"),
        lambda: dm.round(1, 2, 3),
        lambda: dm.post("turn/"),
        lambda: dm.on("Aramin", name="Aramin the Bold", ac=2, hp=7, max_hp=20, side=2),
        lambda: dm.on("Goblin 2", "remove/"),
        lambda: dm.post("rules/", game="bx", grappling="chgowiz", chgowiz_options=["crowd_limit"]),
    )
    states = [dm.fight] + [step() and dm.fight for step in steps]
    assert [dm.post("undo/") and dm.fight for _ in steps] == states[-2::-1]
    assert "nothing to undo" in text(dm.post("undo/", 422))
    assert [dm.post("redo/") and dm.fight for _ in steps] == states[1:]
    assert "nothing to redo" in text(dm.post("redo/", 422))


def test_a_new_step_ends_redo_but_the_log_keeps_every_entry(dm):
    dm.hurt("Aramin", "1")
    dm.post("undo/")
    dm.hurt("Aramin", "2")
    dm.post("redo/", 422)
    assert list(
        LogEntry.objects.filter(encounter=dm.pk).order_by("number").values_list("status", flat=True)
    ) == ["dropped", "done"]


def test_undo_first_cancels_an_action_in_progress(dm):
    dm.round()
    dm.act("grapple", GOBLINS, "Aramin", "15")
    dm.post("undo/")
    assert (dm.encounter.pending, dm.fight.round) == (None, 1)


def test_an_undone_arrival_gives_its_number_back(dm):
    dm.add("2 orcs", hit_points="4")
    dm.post("undo/")
    dm.add("3 orcs", hit_points="5")
    assert [who.label for who in dm.fight.combatants.values() if who.hp == 5] == [
        "Orc 1",
        "Orc 2",
        "Orc 3",
    ]


def test_the_stored_form_of_a_change(dm):
    """Databases hold entries like this. Any change but a new field with a default takes a migration."""
    dm.round()
    dm.on("Aramin", "holds/", holders=[3], prone="on")
    assert LogEntry.objects.filter(encounter=dm.pk).latest("number").changes == [
        ["combatant", 1_000_001, {"prone": False}, {"prone": True}],
        [
            "hold",
            3,
            None,
            {
                "holder": 3,
                "target": 1_000_001,
                "since_round": 1,
                "order": 1,
                "firm": True,
                "squeezed_in": None,
                "dragged": False,
                "grade": 0,
            },
        ],
    ]
