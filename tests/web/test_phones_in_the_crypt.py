"""What the players are offered and told among trolls, ghouls and fireballs."""

import pytest

from .dm import text
from .phone import accept, inbox_text, seated


@pytest.fixture
def pip(crypt):
    crypt.round(2, 5)
    crypt.post("show/")
    return seated(crypt, "Pip")


def test_a_fallen_troll_is_a_target_on_a_phone_and_the_slain_are_not(crypt, pip):
    crypt.hurt("Troll", "31")
    crypt.hurt("Ghoul 1", "31")
    targets = pip.fields("target", action="attack")
    assert ("Troll" in targets, "Ghoul 1" in targets) == (True, False)
    assert "regenerat" not in pip.page().content.decode().lower()
    pip.act("attack", "Troll", dice=["20"], weapon=1)
    assert "Allow anyway" not in inbox_text(crypt)
    accept(crypt)
    crypt.round()
    crypt.post("answer/", die="1")
    assert crypt["Troll"].dead


def test_a_blow_meant_for_a_standing_troll_comes_back_when_it_falls(crypt, pip):
    pip.act("attack", "Troll")
    crypt.hurt("Troll", "31")
    assert "Back to you" in pip.sees()
    assert "Troll is down." in pip.sees()


def test_a_volley_is_folded_until_one_in_it_is_hidden(crypt, pip):
    crypt.post("command/", line="kob 1-3 attack brom 1 1 1")
    assert "<summary><b>Three kobolds attack Brom: no hits.</b>" in pip.page().content.decode()
    crypt.on("Kobold 3", "hide/")
    page = text(pip.page())
    assert "Three kobolds" not in page
    assert "Kobold 1 misses Brom. Kobold 2 misses Brom." in page


def test_a_save_from_a_phone_shows_its_die_without_the_modifier_and_leaves_the_volley_folded(crypt, pip):
    picks = crypt.picks(["Kobold 1", "Kobold 2", "Pip"])
    crypt.post("selection/wounds/", by=picks["by"], against="poison", modifier=-4)
    pip.throw("save/", "11")
    assert "Pip fails to save against poison. Rolled 11 " in text(pip.page())
    assert "total" not in text(pip.page())
    [summary] = crypt.get().context["log"].entries[0].lines
    assert summary.inside[-1].working.endswith("Typed on a phone: 11")


def test_a_phone_shows_its_save_while_the_dm_has_dice_to_give(crypt, pip):
    crypt.post("command/", line="ghoul 1-2 attack pip 19 1 1 1 1 1 / 2")
    pip.throw("save/", "3")
    assert pip.sees().startswith("Rolled 3 Waiting for the table.")
    crypt.post("answer/")
    assert "Waiting for the table" not in pip.sees()
    assert crypt.log.count("Paralysis does nothing to Pip: already paralysed.") == 1
    assert "3, needed 13 · Typed on a phone: 3" in text(crypt.get())


def test_the_dm_is_shown_a_fireball_in_brief(crypt, pip):
    mazir = seated(crypt, "Mazir")
    mazir.act("cast", ["Kobold 1", "Kobold 2", "Kobold 3"], dice=["30"], which_spell=3)
    assert "Would be: Mazir casts Fireball. Three kobolds " in inbox_text(crypt)
    assert inbox_text(crypt).count("against spells") == 1
