"""This module reads JSON a piece at a time. A campaign's file can be far too big to hold in memory."""

import codecs
import json
from collections.abc import Iterator
from typing import IO, Any

import ijson

from grapple_rules.errors import BadInput
from grapple_rules.json_fields import MAX_DEPTH

LARGEST_PIECE = 2**21  # bytes; the biggest that Wrastle writes is a set of house rules, or a line of the log
_CHUNK = 2**15


class Stream:
    """Each of `value`, `keys` and `items` reads the next value. All raise `BadInput`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._source = _Source(file)
        self._events = self._parsed()
        self._kind, self._content = next(self._events)

    def value(self) -> Any:
        """Reads it whole, so it is only for a small one."""
        self._source.start_a_piece()
        return self._whole(depth=1)

    def keys(self) -> Iterator[str]:
        """Yields the keys of an object. The caller reads each one's value before asking for the next key."""
        if self._kind != "start_map":
            raise BadInput("Expected an object in braces.")
        self._advance()
        while self._kind != "end_map":
            yield self._advance()
        self._advance()

    def items(self) -> Iterator[int]:
        """Counts a list's items from 1. The caller reads each before asking for the next."""
        if self._kind != "start_array":
            raise BadInput("Give a list in square brackets.")
        self._advance()
        number = 0
        while self._kind != "end_array":
            number += 1
            yield number
        self._advance()

    def _whole(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise BadInput("This JSON is nested too deeply.")
        if self._kind == "start_map":
            return {key: self._whole(depth + 1) for key in self.keys()}
        if self._kind == "start_array":
            return [self._whole(depth + 1) for _ in self.items()]
        return self._advance()

    def _advance(self) -> Any:
        """Returns what it has moved past."""
        passed = self._content
        self._kind, self._content = next(self._events)
        return passed

    def _parsed(self) -> Iterator[tuple[str, Any]]:
        try:
            yield from ijson.basic_parse(self._source, buf_size=_CHUNK, use_float=True)
        except UnicodeError:
            raise BadInput("Not JSON: the file is not Unicode text. Save it as UTF-8.") from None
        except ijson.JSONError:
            raise BadInput("Not JSON: the file is damaged or cut short, here or a little later.") from None
        yield "end_of_file", None


class _Source:
    """This gives the file as plain UTF-8, whichever Unicode an editor saved it in.

    It stops a piece that is too big.
    """

    def __init__(self, file: IO[bytes]) -> None:
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self._text = codecs.getreader(encoding)(file)
        self._piece_so_far = 0

    def start_a_piece(self) -> None:
        self._piece_so_far = 0

    def read(self, size: int) -> bytes:
        if self._piece_so_far > LARGEST_PIECE:
            raise BadInput("This is far bigger than anything that Wrastle writes here.")
        chunk = self._text.read(size, size).encode()
        self._piece_so_far += len(chunk)
        return chunk
