"""This module knows what a weapon's name says about it."""

import re

_SHOT = r"""(?!elbow|rainbow)[a-z]*bow | sling(?:shot|stone)? | blowgun | arbalest
    | arrow | bolt | quarrel | missile"""
_THROWN = r"dart | javelin | throw(?:n|ing)? | hurl(?:ed|ing)? | boulder | rock | spike | spit(?:ting|tle)?"
_SHOT_WORDS = re.compile(rf"\b(?:{_SHOT})s?\b", re.IGNORECASE | re.VERBOSE)
_MISSILE_WORDS = re.compile(rf"\b(?:{_SHOT}|{_THROWN})s?\b", re.IGNORECASE | re.VERBOSE)


def is_missile(name: str) -> bool:
    """True if a weapon or attack of this name is shot or thrown, where nothing else says."""
    return _MISSILE_WORDS.search(name) is not None


def is_shot(name: str) -> bool:
    """True if "shoots" is the word for it, as it is not for a flask of oil."""
    return _SHOT_WORDS.search(name) is not None
