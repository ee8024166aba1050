"""One stat block's figures, its doubts, and the text that is left over."""

import re
from dataclasses import replace

from grapple_rules.english import singular
from grapple_rules.errors import BadInput
from grapple_rules.fight.sheet import MAX_NAME

from ...regex import Regex
from ..attacks import is_an_attack, names_a_blow, read_attacks, read_unlabelled, read_weapons
from ..blows import effects, has_dice, without_dice
from ..bonuses import Bonus, bonuses_in, not_added, only_sometimes, other_plusses, take_bonuses, with_bonuses
from ..classes import CLASS_AND_LEVEL, read_classes
from ..creature import Creature
from ..figures import READERS
from ..gear import ac_in, armour_called, weapon_named
from ..hits import EACH, HP, TOTALS, as_a_list, hit_points
from ..notation import COUNT, DICE, RANGE, one_line, short, split_outside_brackets
from . import sentences, words
from .blocks import Block, value_and_tail
from .headings import Heading
from .labels import CLOSES, FIGHTING, OPENS, Field
from .titles import Title, is_class, name_and_player

_ATTACKS = ("attacks", "damage", "weapons", "missiles")
# These get a warning when they make no sense. The rest only go to the notes.
_MATTERS = {"ac", "aac", "hd", "hp", "thac0", "attack_bonus", "morale", "size", "strength"}
_SHARED = {"ac", "aac", "hd", "attacks", "damage", "movement", "saves", "morale", "size", "special"}
# Those that show that a block has what a sentence gives.
_FIGURES_OF = {
    "ac": ("ac",),
    "hd": ("hit_dice", "levels"),
    "hp": ("hit_points",),
    "class": ("levels", "hit_dice"),
    "thac0": ("thac0", "attack_bonus"),
    "morale": ("morale", "fearless"),
}
_AMONG_NOTES = ("hp", "damage", "morale")  # an AC there is the wording of its own
_NOTHING = Regex(r"(?:none|nil|n/a|standard|see below|as noted|-|—)?", re.IGNORECASE)
_EDGES = " \n\v\f,;.:—#"
_PROSE_STARTS = Regex(rf"[\n{CLOSES}]|\.(?: |$)|^ ")
_OTHER_SPEEDS = Regex(r"(?:; ?|\n)(?=\d+ ?(?:ft|')|(?:Fly|Swim|Burrow|Climb|Web)\w*:)")
_MORE_FIGURES = Regex(r"[ ,]*(?:[/+.-]|or|to)? ?-?[\d½]+(?! ?[a-z×]|[\d-])| ?or (?:more|higher)")
_DEXTERITY_IN_A_LIST = Regex(r"\bDx?:? ?(\d\d?)\b")
_NEXT_PARAGRAPH = Regex(r"(?<!:)\n\n|\n(?=(?:He|She|It|They|The|His|Her) [a-z])")
_LEVEL_TITLE = Regex(r"[A-Za-z -]{3,30} \((?P<class>[^()]{2,20}?)s?\)")  # Veterans (F1s)
_NUMBER_APPEARING = Regex(r"NA\b|#E|#App|no\.? (?:enc|app)|number|quantity", re.IGNORECASE)
_WEAPON_AND_DICE = Regex(rf"(?:[\w+-]{{1,15}} ){{1,3}}\(?(?:{DICE}|{RANGE})(?:[+-]\d)?\)?")
_COUNTED_NAME = Regex(rf"{COUNT} [^\W\d][^\d]{{2,40}}: ?", re.IGNORECASE)
_SO_MANY = Regex(r"[( ]*[x×] ?(\d\d?)\)?")
_SO_MANY_AFTER_THE_BLOCK = Regex(rf"{CLOSES} ([x×] ?\d\d?)\b")
_BEFORE_MORALE = r",? (?=(?-i:M) ?\d\d?(?:,|$))"  # in "spear M 7"
_POINTS_FIRST = Regex(rf"(?:and )?({TOTALS} ?{HP}(?: {EACH})?)", re.IGNORECASE)
_SCORE = Regex(r"(?:[IWDC][a-z]{0,2}:? ?\d\d?[ ,]*)+")


class Reading:
    def __init__(self, block: Block, heading: Heading, first_words: str) -> None:
        """`first_words` stand inside the block's bracket, before any label."""
        named = [given.text.split("\n")[0] for given in block.fields if given.key == "name"]
        title = Title(named[0] if named else heading.title, heading.rank)
        self.loose: list[str] = []  # unlabelled pieces among the figures
        for piece in filter(str.strip, split_outside_brackets(first_words, "[,;]")):
            if is_an_attack(piece) and not re.fullmatch(rf" ?(?:{DICE}|{RANGE})\S*", piece):
                self.loose.append(piece)
            elif _COUNTED_NAME.fullmatch(piece) and not is_class(piece.partition(" ")[2]):  # (3 statues: AC 4
                title.left.append(heading.title)
                title.figures |= Title(piece).figures
            else:
                title.describe(piece)
        prose = heading.prose
        is_a_count = re.fullmatch(rf": ?{COUNT},? ?", prose)  # "Vampire bats: 8 (AC 6"
        if is_a_count or CLASS_AND_LEVEL.fullmatch(prose.strip(_EDGES + "-")):  # "Ulf: F4; AC 4"
            title.describe(prose)
            prose = ""
        self.figures = title.figures
        self.first_words = first_words
        self.doubts = [*title.doubts, "" if named else heading.doubt]
        self.notes = [*title.left, prose]
        self.prose = [prose]  # those of the notes that are parts of sentences
        self.bonuses: list[Bonus] = []
        self.appearing = 0  # if one number is given: dice there are for the species, not for this room
        self.unread: list[str] = []
        self.special: list[str] = []
        self.values: dict[str, str] = {}
        self.attacks_as_written: list[str] = []
        self.keys = block.keys
        self.labels = {given.label.strip(" :.").lower() for given in block.fields}
        for given in block.fields:
            self._take(given)

    def _take(self, given: Field) -> None:
        key = given.key
        text = _OTHER_SPEEDS.sub(", ", given.text) if key == "movement" else given.text
        written, tail = value_and_tail(text)
        value = one_line(written).strip(" ,;:—").rstrip(" (")
        if not value.endswith(" ft."):
            value = value.rstrip(".")
        if key in _ATTACKS:
            value, *rest = split_outside_brackets(value, _BEFORE_MORALE)
            self.loose += split_outside_brackets(",".join(rest), ",")
        if key == "morale_or_movement":
            is_morale = re.match(r"(?:[2-9]|1[0-2])(?![\d'\"/])", value) and "morale" not in self.keys
            key = "morale" if is_morale else "movement"

        if key == "damage" and (plus := re.match(r"(?i)(?:bonus|adj\w*)?\W{0,2}?([+-]\d)(?=$|,)", value)):
            self.loose += split_outside_brackets(f"{plus[1]} damage{value[plus.end() :]}", ",")
            self.take_tail(tail)
            return
        if key in self.values and key in FIGHTING:
            self.doubts.append(f"{short(given.written)} may be another creature. It is in the notes.")
        if key == "other" and given.label.lower().startswith("al"):  # an alignment is one word or two
            alignment, *pieces = split_outside_brackets(value, ",")
            self.notes.append(given.label + alignment)
            self.loose += pieces
            self.take_tail(tail)
            return
        if _NUMBER_APPEARING.match(given.label) and re.fullmatch(r"[2-9]|[1-9]\d", value):
            self.appearing = int(value)
        if key == "other" or key in self.values:
            self.notes += _NEXT_PARAGRAPH.split(given.written)
            return
        if key == "special":
            if not _NOTHING.fullmatch(value):
                self.special.append(value)
            if not re.match(r"(?i)SD|special def", given.label):  # where +1 is the weapon that it takes
                more, bonuses = take_bonuses(value)
                self.bonuses += [replace(bonus, is_constant=not more) for bonus in bonuses]
        else:
            if key in _ATTACKS and given.label:
                self.attacks_as_written.append(given.label + value)
            self.values[key] = value
        if key == "side":
            self.figures["side"] = value[:MAX_NAME]
        elif key in READERS:
            self._read(key, given.label, value)
        self.take_tail(tail)

    def take_the_rest_from(self, above: Block) -> None:
        """For one that is "as above, but" for its own figures."""
        for given in above.fields:
            if given.key in _SHARED - self.keys:
                self._take(replace(given, text=value_and_tail(given.text)[0]))

    def follow(self, followers: Block) -> None:
        """For a leader who is given only a figure or two."""
        if "levels" in self.figures:  # which stand for hit dice
            self.keys |= {"hd"}
        self.take_the_rest_from(followers)
        self.doubts.append("Its other figures are those of its followers. Check them.")

    @property
    def is_a_group(self) -> bool:
        return self.figures.get("count", 1) > 1 or words.is_plural(self.figures["name"])

    @property
    def is_a_leader(self) -> bool:
        return "leader" in self.figures or not words.RANKS.isdisjoint(self.figures["name"].lower().split())

    def take_tail(self, tail: str) -> None:
        """What follows a value is among the figures until a sentence or the block ends."""
        prose = _PROSE_STARTS.search(tail)
        end = prose.start() if prose else len(tail)
        if not tail.strip(_EDGES):
            return
        self.loose += split_outside_brackets(tail[:end], "[,;]")
        self.loose += _SO_MANY_AFTER_THE_BLOCK.findall(tail[end : end + 8])
        is_its_class = is_class(tail[end:]) and "levels" not in self.figures
        if is_its_class or self._is_its_weapon(tail[end:]):
            self.loose.append(tail[end:])
        else:
            self.notes.append(tail[end:])
            self.prose.append(tail[end:])

    def _is_its_weapon(self, sentence: str) -> bool:
        """A weapon may have a sentence to itself, just after the figures."""
        sentence = sentence.strip(_EDGES)
        only_counted = {"attacks"} if self.values.get("attacks", "").isdecimal() else set()
        if (self.keys - only_counted) & set(_ATTACKS) or not _WEAPON_AND_DICE.fullmatch(sentence):
            return False
        return weapon_named(sentence) is not None or any(map(names_a_blow, sentence.split()))

    def _read(self, key: str, label: str, value: str) -> None:
        if key in ("movement", "saves"):
            value = self._without_attacks(value)
        try:
            figures, rest, doubt = READERS[key](value)
        except BadInput as error:
            self._cannot_read(key, label, value, error)
            return
        if key == "aac" and "ac" in self.figures:
            return
        self.figures |= figures
        self.doubts.append(doubt)
        if key in ("ac", "hd", "hp", "level") and _MORE_FIGURES.match(rest):
            self.doubts.append(f"Only the start of {short(label + value)} was read.")
        if key == "strength" and (score := _DEXTERITY_IN_A_LIST.search(rest)):
            self._read("dexterity", "D ", score[1])
        if key == "level" and (aside := re.match(r" ?\(HD:? ([^()]+)\)", rest)):
            self._read("hd", "HD ", aside[1])
            return

        if not rest:
            return
        if key == "xp" and re.match(r", \d+(?![\w-]| [a-z×])", rest):  # a figure for each of them
            self.notes.append(label + value)
            return
        remark, *pieces = split_outside_brackets(rest, ",")
        self.loose += pieces
        if key in ("ac", "aac") and (armour := armour_called(rest)):
            self.figures.setdefault("armour", armour)
        is_attack = has_dice(remark) if key in ("ac", "aac") else is_an_attack(remark)  # not "AC 5 (staff)"
        if is_attack or _SO_MANY.fullmatch(remark) or CLASS_AND_LEVEL.fullmatch(remark.strip()):
            self.loose.append(remark)
        elif remark.strip(_EDGES + ")"):
            self.notes.append(label + value[: len(value) - len(rest)] + remark)

    def _without_attacks(self, value: str) -> str:
        """Movement and saves are kept as words, so an unlabelled attack after one would be taken for more."""
        first, *pieces = split_outside_brackets(value, ",")
        attacks = [piece for piece in pieces if is_an_attack(piece) or bonuses_in(piece)]
        self.loose += attacks
        return ",".join([first, *(piece for piece in pieces if piece not in attacks)])

    def _cannot_read(self, key: str, label: str, value: str, error: BadInput) -> None:
        if key == "hd" and CLASS_AND_LEVEL.fullmatch(value):
            self.figures |= read_classes(value)
        elif key in _MATTERS and not _NOTHING.fullmatch(value):
            self.unread.append(label + value)
            self.doubts.append(str(error))
        else:
            self.notes.append(label + value)

    def creature(self, story: str) -> Creature:
        """The `story` is its prose in whole sentences, which may also tell of others."""
        unlabelled = self._loose_pieces()
        self._figures_in_sentences(story, is_armed=bool(unlabelled or self.keys & set(_ATTACKS)))
        told = "\n".join([*self.unread, *self.notes])
        self.doubts += [not_added(bonus[0]) for bonus in bonuses_in(told)]
        attacks = self._attacks(unlabelled)
        self._armour()
        if "hit_dice" not in self.figures:  # a monster's bracket says what sort it is
            self.figures["name"], player = name_and_player(self.figures["name"])
            self.notes.append(player)
        if self.appearing and not self.figures.keys() & {"count", "count_dice"}:
            self.figures["count"] = self.appearing
        self._hit_points()
        unread = _joined(self.unread, "; ")
        notes = [unread, story, _joined(self._notes_beside(story), "\n")]
        notes.append("; ".join(part for part in self.attacks_as_written if attacks and part not in story))
        return Creature(
            **self.figures,
            special="; ".join(self.special),
            notes="\n".join(filter(None, notes)),
            own_words=_joined([*self.notes, attacks], "\n"),
            unread=unread,
            warnings=tuple(dict.fromkeys(doubt for doubt in self.doubts if doubt)),
        )

    def _notes_beside(self, story: str) -> list[str]:
        """Those that it does not hold, less the bare numbers of a list."""
        held = one_line(story)
        prose = set(self.prose)
        notes = []
        for note in self.notes:
            parts = re.split(f"[\n{OPENS}{CLOSES}]", note)
            if note in prose:
                parts = [part for part in parts if re.search(r"[^\W\d]", part)]
            if any(one_line(part).strip(_EDGES + "-(") not in held for part in parts):
                notes.append(note)
        return notes

    def _loose_pieces(self) -> list[str]:
        """Reads the C2 of "AC 5, C2, hp 9" and the like. Returns those that look like attacks."""
        attacks = []
        points = []
        pieces = []
        for piece in self.loose:
            pieces += split_outside_brackets(one_line(piece).strip(_EDGES), _BEFORE_MORALE)
        has_a_condition = only_sometimes(", ".join(take_bonuses(piece)[0] for piece in pieces))
        for piece in filter(None, pieces):
            rest, bonuses = take_bonuses(piece)
            if bonuses and not rest and not has_a_condition:
                self.bonuses += bonuses
                self.attacks_as_written.append(piece)
                continue
            titled = _LEVEL_TITLE.fullmatch(piece)
            if titled and CLASS_AND_LEVEL.fullmatch(titled["class"]):
                self.notes.append(piece)
                piece = titled["class"]
            morale = re.fullmatch(r"M ?([2-9]|1[0-2])", piece)
            if morale and "hit_dice" in self.figures and "morale" not in self.figures:
                self.figures["morale"] = int(morale[1])
            elif (times := _SO_MANY.fullmatch(piece)) and "count" not in self.figures:
                self.figures["count"] = max(1, int(times[1]))
            elif (total := _POINTS_FIRST.fullmatch(piece)) and "hit_points" not in self.figures:
                points.append(total[1])
            elif re.fullmatch("no attacks?", piece, re.IGNORECASE):
                self.values.setdefault("attacks", "none")
            elif is_class(piece) and not self.figures.keys() >= {"levels", "class_names"}:
                title = Title("-", piece)
                self.figures |= {name: value for name, value in title.figures.items() if name != "name"}
                self.notes += title.left
            elif is_an_attack(piece):
                attacks.append(piece)
            elif _SCORE.fullmatch(piece) or is_class(piece) or armour_called(piece):
                self.notes.append(piece)
            else:
                self.unread.append(piece)
        if points:
            self._read("hp", "hp ", ", ".join(points))
        return attacks

    def _figures_in_sentences(self, story: str, *, is_armed: bool) -> None:
        """They fill only what the block leaves out. Any that say otherwise are reported."""
        own = one_line(" ".join([*self.unread, *self.notes]))
        found = [said for said in sentences.figures_in(story) if said.written.strip(" ,:-(") in own]
        beside = sentences.figures_in("\n".join([*self.unread, *self._notes_beside(story)]))
        found += [replace(said, is_plain=not said.owner) for said in beside if said.key in _AMONG_NOTES]
        name = {singular(word) for word in re.findall(r"[\w'-]+", self.figures["name"].lower())}
        for said in found:
            is_its_own = not said.owner or said.owner.stems[-1] in name | words.VAGUE
            if said.key == "damage":
                is_missing = not is_armed and "damage" not in self.values
            else:
                is_missing = self.figures.keys().isdisjoint(_FIGURES_OF[said.key])
            if is_missing and is_its_own and said.is_plain:
                self._take(Field(said.key, "", said.value))
                self.doubts.append(said.taken)
                if said.key == "hp" and re.search(r"(?i)\b(?:each|apiece)\b", own):
                    self.figures["each"] = True
            elif is_missing or not self._agrees_with(said):
                self.doubts.append(said.passed_over)

    def _agrees_with(self, said: sentences.Said) -> bool:
        if said.key == "damage":  # of a trap or a power, since it has its attack
            return True
        try:
            figures = READERS[said.key](said.value).figures
        except BadInput:
            return False
        if said.key == "hp":
            return set(figures["hit_points"]) <= {
                *self.figures.get("hit_points", ()),
                *self.figures.get("hit_points_left", ()),
            }
        figure = _FIGURES_OF[said.key][0]
        return figures.get(figure) == self.figures.get(figure)

    def _attacks(self, unlabelled: list[str]) -> str:
        """Returns their wording, where it says more than the figures do."""
        attacks, damage, weapons, missiles = (self.values.get(key, "") for key in _ATTACKS)
        written = "; ".join(text for text in (attacks, damage, weapons, missiles) if text)
        loose = ", ".join(unlabelled)
        damage = self._without_bonuses(damage, is_damage=True)
        attacks, weapons, missiles, *unlabelled = map(
            self._without_bonuses, [attacks, weapons, missiles, *unlabelled]
        )
        bare = "; ".join([attacks, damage, weapons, missiles, *unlabelled])
        try:
            if unlabelled and not damage and re.fullmatch(r"\d+", attacks):  # "#AT 2; claws 1d4"
                damage = ", ".join(unlabelled)
                unlabelled = []
            routines, doubts = read_attacks(attacks, damage)
            routines += read_weapons(weapons) + read_attacks(missiles, "")[0]
            if unlabelled and not routines:
                routines = read_unlabelled(unlabelled)
                doubts.append(f"{short(loose)} has no label, and is taken as its attack.")
                written = f"{written} {loose}"
            elif unlabelled:
                self.unread.append(loose)
                doubts.append(f"{short(loose)} was not read. It is in the notes.")
        except BadInput as error:
            routines = ()
            doubts = [f"The attacks were not read. {error}"]
        self.figures["routines"] = routines
        self.figures["attack_text"] = written
        self.doubts += doubts
        self._bonuses(bare)
        said = " ".join(self.special).lower()
        harmless = [routine.effect for routine in routines if routine.effect]
        self.special += [
            effect for effect in dict.fromkeys(effects(written) + harmless) if effect not in said
        ]

        if re.fullmatch(r"0|none|nil|-|—", attacks or damage, re.IGNORECASE) and not routines:
            self.figures["harmless"] = True
        elif written and not routines and not doubts:
            self.doubts.append(f"No dice for damage were found in {short(damage or written)}.")
        says_more = re.search(r"[^\W\d_]{2}", re.sub(f"{DICE}|{RANGE}", "", written))
        if doubts or says_more or self.bonuses or "+" in without_dice(written):
            if loose and loose not in self.unread:
                self.attacks_as_written.append(loose)
            return f"Attacks: {written or loose}"
        return ""

    def _without_bonuses(self, text: str, *, is_damage: bool = False) -> str:
        rest, bonuses = take_bonuses(text, is_damage=is_damage)
        self.bonuses += bonuses
        return rest

    def _bonuses(self, attacks: str) -> None:
        """`attacks` are as written, without the bonuses that say what they are for."""
        magic, doubts = other_plusses(attacks, self.figures) if self.figures["routines"] else ([], [])
        changes, more_doubts = with_bonuses(self.figures, self.bonuses + magic)
        self.figures |= changes
        self.doubts += doubts + more_doubts
        is_descending = self.figures.get("ac_scale") == "descending" and "ac_sum" not in self.figures
        if is_descending and self.labels & {"to hit", "to-hit"} and "thac0" not in self.figures:
            self.doubts.append("“To hit” is taken as its whole attack bonus. Check its THAC0.")

    def _armour(self) -> None:
        """Of the notations that print one AC, only Basic Fantasy counts upwards."""
        figures = self.figures
        if "ac" not in figures and (worn := ac_in(self.first_words)):
            self._read("ac", "AC ", str(worn))
            figures.setdefault("armour", armour_called(self.first_words))
            self.doubts.append(f"No AC is given, so its armour makes it {worn}.")
        elif "ac" not in figures:
            self.doubts.append("No AC was found.")
        elif "ac_sum" in figures or "aac" in self.values:
            return
        elif figures["ac"] == 10 and self.labels & {"dam", "save as"}:
            figures |= {"ac_scale": "ascending", "ac_sum": 20}
        elif figures["ac_scale"] == "ascending":
            if self.labels & {"sv", "save as"} and "thac0" not in figures:
                figures["ac_sum"] = 20
            else:
                self.doubts.append(f"AC {figures['ac']} is taken as ascending.")

    def _hit_points(self) -> None:
        figures = self.figures
        if not figures.keys() & {"hit_dice", "hit_points", "hit_point_dice", "levels"}:
            self.doubts.append("No hit dice or hit points were found.")
        count = figures.get("count")
        if count == 2 and "hit_points_left" in figures and "/" in self.values.get("hp", ""):
            figures["hit_points"] = as_a_list(figures.pop("hit_points_left"), figures["hit_points"])
        for_each = figures.pop("each", False)
        points = figures.get("hit_points", ())
        is_counted = figures.keys() & {"count", "count_dice"}
        if not is_counted and len(points) > 1:
            figures["count"] = len(points)
        elif not is_counted and (for_each or words.is_plural(figures["name"])):
            self.doubts.append("There seem to be several, but no count was found.")
        if not points or not count or len(points) == count:
            return
        if len(points) == 1 and for_each:
            figures["hit_points"] = points * count
            figures["hit_points_left"] = figures.get("hit_points_left", ()) * count
        elif len(points) == 1:
            self.doubts.append(f"One figure of hit points is used for all {count}.")
        elif len(turned := _turned_round(self.values.get("hp", ""))) == count:
            figures["hit_points"] = turned
        else:
            self.doubts.append(f"There are {count} of them, and hit points for {len(points)}.")


def _joined(texts: list[str], separator: str) -> str:
    lines = [one_line(text).strip(_EDGES) for text in texts]
    return separator.join(line for line in lines if re.search(r"\w", line))


def _turned_round(text: str) -> tuple[int, ...]:
    """Some books mean 4x2 as two of 4 hit points, and only the count can tell."""
    try:
        read = hit_points(re.sub(r"\b(\d{1,4}) ?[x×] ?(\d{1,4})", r"\2x\1", text))
    except BadInput:
        return ()
    return tuple(read.figures.get("hit_points", ()))
