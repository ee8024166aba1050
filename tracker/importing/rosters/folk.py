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
_KIND_WORDS = {kind: Regex(rf"\b(?:{words})\b", re.IGNORECASE) for kind, words in _KINDS.items()}
_PEOPLE = Regex(
    r"\b(dwar(?:f|ves|ven)|gnom(?:es?|ish)|halflings?|hobbits?|(?<!half[ -])el(?:f|ves|ven))(?![\w'-])", re.I
)
_LEADER = Regex(r"\b(?:leader|(?<!sub-)chief(?:tain)?|boss|captain|king|queen|warlord)\b(?!'s)", re.I)
_KING_OF_A_SPECIES = Regex(r"\bking (?:cobra|crab|snake)", re.IGNORECASE)
_NOT_ONE_OF_THEM = Regex(r"\b(?:of|eater|slayer|killer|hunter)\b", re.IGNORECASE)


def kind_called(text: str) -> str:
    """Blank where no word of it says."""
    for kind, words in _KIND_WORDS.items():
        if words.search(text):
            return kind
    return ""


def leads(name: str) -> bool:
    is_a_species = _KING_OF_A_SPECIES.search(name)
    return bool(_LEADER.search(name)) and not is_a_species


def people_called(text: str) -> str:
    """The elves or short folk that it names, as a people or a class. A "dwarf-eater" is not one."""
    found = _PEOPLE.search(text)
    if not found or _NOT_ONE_OF_THEM.search(text):
        return ""
    return {"d": "dwarf", "e": "elf", "g": "gnome", "h": "halfling"}[found[1][0].lower()]
