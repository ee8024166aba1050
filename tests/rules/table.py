"""A fight on a table, played by name with scripted dice."""

from dataclasses import replace

from grapple_rules import codec, turns
from grapple_rules.advice.handfuls import handful
from grapple_rules.commands.combatants import Join, new_fight
from grapple_rules.commands.rounds import NewRound
from grapple_rules.commands.set_holds import Arrange
from grapple_rules.commands.wounds import Damage
from grapple_rules.dice.sources import ScriptedDice
from grapple_rules.engine import Act, run
from grapple_rules.errors import Refusal
from grapple_rules.fight.sheet import FIGURES, Sheet
from grapple_rules.fight.statuses import statuses_of
from grapple_rules.formats.rules_file import read_rules
from grapple_rules.games import Scale, game_of
from grapple_rules.play.die_box import Calls
from grapple_rules.play.initiative import label

GOBLINS = ("Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4")


def creature(name, side, count=1, hp=4, hidden=False, **details):
    return Join(name, side, (str(hp),) * count, {"ac": 7, "thac0": 20} | details, hidden)


def goblins(count=4, **details):
    return creature("Goblin", "Goblins", count, **{"size": "S", "height": "4 ft"} | details)


def aramin(**details):
    figures = {"hp": 20, "ac": 3, "thac0": 18, "strength_to_hit": 2, "strength_damage": 1, "damage": ("1d8",)}
    return creature("Aramin", "Party", **figures | details)


def brenna(**details):
    return creature("Brenna", "Party", **{"hp": 14, "ac": 4, "thac0": 19} | details)


def ogre(**details):
    figures = {"hp": 19, "ac": 5, "thac0": 15, "size": "L", "hit_dice": "4+1", "damage": ("1d10",)}
    return creature("Ogre", details.pop("side", "Goblins"), **figures | details)


def ruleset(game="osric", grappling="chgowiz", options=(), house=None, **more):
    written = {"game": game, "grappling": grappling, "options": dict.fromkeys(options, True), **more}
    return read_rules(written | ({"house": {"format": 1, "name": "Ours", "changes": house}} if house else {}))


class Table:
    """Opens in round 1. The goblins win initiative, unless `initiative` says otherwise."""

    def __init__(self, *arrivals, initiative=(5, 2), **rules):
        self.fight = new_fight(ruleset(**rules), "Goblins")
        for arrival in arrivals or (goblins(), aramin(), brenna()):
            self.play(arrival)
        if initiative:
            self.round(*initiative)

    def __getitem__(self, label):
        return next(who for who in self.fight.combatants.values() if who.label == label)

    def keys(self, labels):
        return tuple(self[label].key for label in ([labels] if isinstance(labels, str) else labels))

    def play(self, command, *faces):
        dice = ScriptedDice(faces)
        self.last = run(self.fight, command, dice)
        assert not dice.unused, f"dice left over: {list(dice.unused)}"
        self.fight = self.last.fight
        return self.last

    def calls(self, command, line, answers=None, ascending=False, **reading):
        """A line in the die box, typed once these answers are in."""
        scale = Scale(game_of(self.fight.rules), ascending)
        return Calls(line, scale, handful(self.fight, command, answers or {}), **reading)

    def round(self, *faces):
        return self.play(NewRound(), *(faces or (5, 2)))

    def command(self, action, by, target=None, modifier=0, anyway=False, **inputs):
        first, *more = self.keys(target) if target else [None]
        return Act(action, self.keys(by), first, modifier, inputs, anyway, tuple(more))

    def do(self, action, by, target=None, dice=(), **details):
        return self.play(self.command(action, by, target, **details), *dice)

    def refusal(self, action, by, target=None, **details):
        """The reason, having checked that there is one."""
        try:
            run(self.fight, self.command(action, by, target, **details), ScriptedDice())
        except Refusal as refusal:
            return refusal.reason
        raise AssertionError(f"{action} was allowed")

    def damage(self, target, amount):
        return self.play(Damage(self.keys(target), str(amount)))

    def arrange(self, target, holders=(), **details):
        return self.play(Arrange(self[target].key, self.keys(holders), **details))

    def holding(self, holders, target, **details):
        """Since last round, and with every action still to take."""
        self.arrange(target, holders, **details)
        self.round()
        return self

    def set(self, label, **changes):
        figures = {name: changes.pop(name) for name in FIGURES if name in changes}
        who = replace(self[label], **changes, sheet=self[label].sheet.with_figures(figures))
        self.fight = replace(self.fight, combatants={**self.fight.combatants, who.key: who})

    def status(self, label):
        return {status.key.removeprefix("named ") for status in statuses_of(self.fight, self[label])}

    def holders(self, label):
        return [who.label for who in self.fight.holders_of(self[label])]

    @property
    def rolls(self):
        """The last step's (total, needed, success), roll by roll."""
        return [(rolled.total, rolled.check.needed, rolled.success) for rolled in self.last.checks]

    @property
    def told(self):
        return [line.text for line in self.last.lines]

    @property
    def told_to_players(self):
        return [line.public_text for line in self.last.lines if line.public_text]

    @property
    def acting(self):
        return [label(unit) for unit in turns.current(self.fight).units]

    @property
    def turn(self):
        return str(turns.current(self.fight))


def grab(name, parts=(1,), damage="", holds=False, **more):
    """The powers of a sheet that was stored with this rider."""
    rider = {"name": name, "parts": list(parts), "damage": damage, "holds": holds, **more}
    return codec.read(Sheet, {"ac": 9, "rider": rider}).powers
