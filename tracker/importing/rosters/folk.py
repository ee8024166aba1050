"""What a word says of who someone is: a henchman, an animal, a leader."""

import re

from ..regex import Regex

_KINDS = {
    "henchman": r"hench(?:m[ae]n|wom[ae]n)|retainers?|hirelings?|followers?|torch[- ]?bearers?|porters?",
    "animal": r"animals?|pets?|mounts?|familiars?|(?:war ?)?(?:dog|hound|horse)s?|mastiffs?|mules?"
    r"|donkeys?|pon(?:y|ies)|camels?|hawks?|falcons?",
    "character": r"pcs?|characters?",
    "monster": r"monsters?",
}
_PEOPLE = Regex(
    r"\b(dwar(?:f|ves|ven)|gnom(?:es?|ish)|halflings?|hobbits?|(?<!half[ -])el(?:f|ves|ven))(?![\w'-])", re.I
)
_LEADER = Regex(r"\b(?:leader|(?<!sub-)chief(?:tain)?|boss|captain|king|queen|warlord)\b(?!'s)", re.I)


def kind_called(text: str) -> str:
    """Blank where no word of it says."""
    for kind, words in _KINDS.items():
        if re.search(rf"\b(?:{words})\b", text, re.IGNORECASE):
            return kind
    return ""


def leads(name: str) -> bool:
    is_a_species = re.search(r"\bking (?:cobra|crab|snake)", name, re.IGNORECASE)
    return bool(_LEADER.search(name)) and not is_a_species


def people_called(text: str) -> str:
    """The elves or short folk that it names, as a people or a class. A "dwarf-eater" is not one."""
    found = _PEOPLE.search(text)
    if not found or re.search(r"\b(?:of|eater|slayer|killer|hunter)\b", text, re.IGNORECASE):
        return ""
    return {"d": "dwarf", "e": "elf", "g": "gnome", "h": "halfling"}[found[1][0].lower()]
