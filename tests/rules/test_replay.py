import copy
import json
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command

from grapple_rules.errors import BadInput
from grapple_rules.formats.scenario import play, read_scenario, report
from grapple_rules.json_fields import read_json
from tracker.importing.rosters.stock_sheets import stock_sheet

FOLDER = Path(__file__).parent / "scenarios"
ARAMIN = json.loads((FOLDER / "chgowiz-aramin.json").read_text())


def replayed(data):
    return [report(step) for step in play(read_scenario(data, stock_sheet))]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_scenario_comes_out_as_it_expects(path):
    data = json.loads(path.read_text(encoding="utf-8"))
    for step, got in zip(data["steps"], replayed(data), strict=True):
        expect = step.get("expect", {})
        assert bool(got["refused"]) == expect.get("refused", False)
        assert got["hp"] | expect.get("hp", {}) == got["hp"]
        assert sorted(got["holds"]) == sorted(expect.get("holds", got["holds"]))
        statuses = expect.get("status", got["status"])
        assert {name: set(keys) for name, keys in got["status"].items()} == {
            name: set(keys) for name, keys in statuses.items()
        }
        assert (got["rolls"], got["chance"]) == (
            expect.get("rolls", got["rolls"]),
            expect.get("chance", got["chance"]),
        )


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], 2, "from a newer Wrastle"),
        (["rules", "game"], "5e", "rules: game: “5e” is not known"),
        (["rules", "options"], {"flying": True}, "rules: options: Unknown key “flying”"),
        (["combatants", 1, "name"], "Goblin 1", "Two are called “Goblin 1”"),
        (["combatants", 4, "hp"], "lots", "combatant 5: hp: Give a whole number"),
        (["combatants", 4, "damage"], "1d", "combatant 5: damage"),
        (["steps", 1, "dice"], [21, 1], "step 2: A d20 has no 21"),
        (["steps", 1, "dice"], [15], "step 2: Too few dice"),
        (["steps", 1, "dice"], [15, 1, 1], "step 2: Dice left over: 1"),
        (["steps", 2, "dice"], [9], "step 3: Dice left over: 9. The action was refused"),
        (["steps", 1, "target"], "Nobody", "step 2: target: “Nobody” is not known"),
        (["steps", 1, "do"], "tickle", "step 2: do: “tickle” is not known"),
    ],
)
def test_a_bad_file_says_what_is_wrong_and_where(path, value, message):
    data = place = copy.deepcopy(ARAMIN)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    with pytest.raises(BadInput, match=message):
        replayed(data)


def test_no_damage_to_a_file_crashes_the_reader():
    random, refused = Random(2), 0
    junk = [None, True, -1, 0, 2.5, 10**30, "", "x", "\ud800", [], [[]], [None], {}, {"a": 1}]
    for _ in range(600):
        data = place = copy.deepcopy(ARAMIN)
        while True:
            key = random.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not (isinstance(place[key], dict | list) and place[key] and random.random() < 0.85):
                break
            place = place[key]
        place[key] = random.choice(junk)
        try:
            replayed(data)
        except BadInput:
            refused += 1
    assert refused > 200


def test_replay_prints_the_log_in_words(capsys):
    call_command("replay", FOLDER / "chgowiz-aramin.json")
    printed = capsys.readouterr().out
    assert "Round 2\n  Goblins go first." in printed
    assert "15 + 6 for three more − 2 size = 19, needed 17" in printed
    assert "Refused: Aramin is held." in printed


def test_a_bad_file_does_not_stop_the_next_and_fails_the_run(capsys, tmp_path):
    (tmp_path / "deep.json").write_text("[" * 100_000)
    (tmp_path / "marked.json").write_text(json.dumps(ARAMIN), encoding="utf-8-sig")
    with pytest.raises(SystemExit, match="1"):
        call_command(
            "replay", *(tmp_path / name for name in ("missing", "deep.json", "marked.json")), "--json"
        )
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [list(line) for line in lines] == [["error"], ["error"], ["steps"]]


@pytest.mark.parametrize("item", [b"[]", b"{}", b'{"a":1}', b'"ab"'])
def test_a_big_file_of_tiny_values_is_refused_before_it_fills_the_memory(item):
    data = b"[" + (item + b",") * 500_000 + b"0]"
    tracemalloc.start()
    with pytest.raises(BadInput, match="tiny lists or values"):
        read_json(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(data)


def test_a_big_file_as_dense_as_a_log_can_be_is_read():
    changes = [["combatant", 3, {"hp": 4}, {"hp": 2}]] * 40_000
    assert read_json(json.dumps(changes, separators=(",", ":")).encode()) == changes
