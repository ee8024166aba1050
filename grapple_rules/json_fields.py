"""This module reads JSON that people wrote, so that every complaint says where the fault is."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from .english import figure, listed
from .errors import BadInput

T = TypeVar("T")
MAX_DEPTH = 32
_CONTROL = re.compile(r"[\x00-\x1f]")
REQUIRED: Any = object()


# Each list or object costs about a hundred bytes once read, so a text of little else fills the memory.
# Nothing that Wrastle writes is this dense.
_ALWAYS_READ = 1_000_000  # bytes
_BYTES_TO_A_BRACKET = 10
_BYTES_TO_A_COMMA = 6


def read_json(data: bytes) -> Any:
    if len(data) > _ALWAYS_READ and _is_too_dense(data):
        raise BadInput("This is no Wrastle file: it is a great many tiny lists or values.")
    try:
        value = json.loads(data)
    except json.JSONDecodeError as error:
        raise BadInput(f"Not JSON: {error.msg} at line {error.lineno}, column {error.colno}.") from None
    except UnicodeDecodeError:
        raise BadInput("Not JSON: the file is not Unicode text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise BadInput("This JSON is nested too deeply, or holds a number too long to read.") from None
    if _is_deeper(value, MAX_DEPTH):
        raise BadInput("This JSON is nested too deeply.")
    return value


def _is_too_dense(data: bytes) -> bool:
    brackets = data.count(b"[") + data.count(b"{")
    commas = data.count(b",")
    return max(brackets * _BYTES_TO_A_BRACKET, commas * _BYTES_TO_A_COMMA) > len(data)


def _is_deeper(value: Any, levels: int) -> bool:
    if levels == 0:
        return True
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return any(_is_deeper(inner, levels - 1) for inner in inside)


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


class Fields:
    """This is a JSON object with known keys.

    A misspelt key is an error, since skipping it would change a result.
    """

    def __init__(self, data: Any, known: Collection[str]) -> None:
        if not isinstance(data, dict):
            raise BadInput("Expected an object in braces.")
        for key in data:
            if key not in known:
                raise BadInput(f"Unknown key {quoted(key)}.{_hint(key, known)}")
        self.data: dict[str, Any] = data

    def get(self, key: str, read: Callable[[Any], T], default: T = REQUIRED) -> T:
        if self.data.get(key) is None:
            if default is REQUIRED:
                raise BadInput(f"“{key}” is missing.")
            return default
        with at(key):
            return read(self.data[key])


def check_format(data: Any, current: int) -> None:
    """Comes before any other check, since a newer file may well have keys that we do not know."""
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise BadInput(f"Expected an object in braces with “format”: {current}.")
    if version > current:
        raise BadInput(f"format: {version} is from a newer Wrastle. This one reads format {current}.")


def quoted(value: Any) -> str:
    return f"“{str(value)[:40].encode(errors='replace').decode()}”"


def _hint(wrong: str, known: Collection[str]) -> str:
    if 0 < len(known) <= 12:
        return f" Choose from {listed(known)}."
    return "".join(f" Did you mean “{close}”?" for close in get_close_matches(wrong[:100], known, 1))


def whole(low: int, high: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        if type(value) is not int or not low <= value <= high:
            raise BadInput(f"Give a whole number from {figure(low)} to {figure(high)}.")
        return value

    return read


def words(longest: int) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not isinstance(value, str) or not value.strip() or len(value) > longest:
            raise BadInput(f"Give some text, of up to {longest} characters.")
        if any(char < " " or "\ud800" <= char <= "\udfff" for char in value):
            raise BadInput("Give one line of plain text.")
        return value

    return read


def stored_words(longest: int, otherwise: str) -> Callable[[Any], str]:
    """Earlier releases stored house rules with control characters in them, and those must still open."""

    def read(value: Any) -> str:
        if isinstance(value, str) and _CONTROL.search(value):
            value = _CONTROL.sub(" ", value).strip() or otherwise
        return words(longest)(value).strip()

    return read


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadInput("Give true or false.")
    return value


def one_of(keys: Collection[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not isinstance(value, str) or value not in keys:
            raise BadInput(f"{quoted(value)} is not known.{_hint(str(value), keys)}")
        return value

    return read


def list_of(read: Callable[[Any], T], item: str = "item", least: int = 0) -> Callable[[Any], list[T]]:
    def read_all(value: Any) -> list[T]:
        if not isinstance(value, list) or len(value) < least:
            not_empty = ", not empty" if least else ""
            raise BadInput(f"Give a list in square brackets{not_empty}.")
        items = []
        for number, written in enumerate(value, 1):
            with at(f"{item} {number}"):
                items.append(read(written))
        return items

    return read_all
