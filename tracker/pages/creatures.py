"""Someone's figures in brief, for the bestiary, the party and the add box."""

from dataclasses import dataclass
from random import Random

from grapple_rules.english import figure, sentence_case
from grapple_rules.fight.measures import feet_and_inches
from grapple_rules.fight.sheet import Sheet
from grapple_rules.fight.spell_list import write_spell_list
from grapple_rules.games import Scale
from grapple_rules.powers import in_words

from ..importing import rosters


@dataclass(frozen=True)
class CreatureSummary:
    name: str
    sheet: Sheet
    ac: str
    attack: str  # "THAC0 17", or "Attack +2"
    attack_figure: str
    damage: str
    height: str
    xp: int

    @property
    def powers(self) -> list[tuple[str, str]]:
        """Each one's name, and what it does in words."""
        powers = [(sentence_case(power.name), in_words(power)) for power in self.sheet.powers]
        if self.sheet.spells:
            powers.append(("Spells", f"{write_spell_list(self.sheet.spells)}."))
        return powers


def brief(name: str, sheet: Sheet, scale: Scale) -> CreatureSummary:
    thac0 = scale.game.thac0(sheet)
    return CreatureSummary(
        name,
        sheet,
        ac=figure(scale.shown(sheet.ac)),
        attack=scale.attack(thac0),
        attack_figure=scale.attack_figure(thac0),
        damage="/".join(sheet.damage),
        height=feet_and_inches(sheet.inches),
        xp=scale.game.worth(sheet),
    )


def brief_of(creature: rosters.Creature, scale: Scale) -> CreatureSummary:
    figures = rosters.arrival(creature, scale.game, "", Random()).join.figures
    return brief(creature.name, Sheet(**figures), scale)
