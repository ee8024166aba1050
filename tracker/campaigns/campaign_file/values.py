"""Readers for the parts of a file. The plain ones are checked against the columns that will hold them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import models

from grapple_rules import codec
from grapple_rules.codec import LARGEST
from grapple_rules.errors import BadInput
from grapple_rules.json_fields import Fields, at, flag, whole

from .stream import Stream

Read = Callable[[Any], Any]  # takes a small value whole
count = whole(0, LARGEST)


class Streamed:
    """This is a reader for a part that may be big. It checks each piece before it takes in the next."""

    def take(self, stream: Stream) -> Any:
        raise NotImplementedError


def _take(reader: Read | Streamed, stream: Stream) -> Any:
    return reader.take(stream) if isinstance(reader, Streamed) else reader(stream.value())


@dataclass(frozen=True)
class Shape(Streamed):
    """This is an object with exactly these keys. Only those that an older file lacks have `defaults`."""

    readers: Mapping[str, Read | Streamed]
    defaults: Mapping[str, Any] = field(default_factory=dict)

    def take(self, stream: Stream) -> dict[str, Any]:
        read = {}
        for name in stream.keys():  # noqa: SIM118
            Fields({name: None}, self.readers)  # which refuses an unknown key
            if name in read:
                raise BadInput(f"“{name}” is given twice.")
            with at(name):
                read[name] = _take(self.readers[name], stream)
        for name in self.readers:
            if name not in read and name not in self.defaults:
                raise BadInput(f"“{name}” is missing.")
        return {**self.defaults, **read}


@dataclass(frozen=True)
class Many(Streamed):
    """This is a list.

    With `then`, each item is handed on as soon as it is read, and only the result is kept.
    """

    reader: Read | Streamed
    item: str = "item"
    may_be_empty: bool = True
    then: Read | None = None

    def take(self, stream: Stream) -> list[Any]:
        items = []
        for number in stream.items():
            with at(f"{self.item} {number}"):
                read = _take(self.reader, stream)
                items.append(self.then(read) if self.then else read)
        if not items and not self.may_be_empty:
            raise BadInput("Give a list in square brackets, not empty.")
        return items


def or_none(read: Read) -> Read:
    return lambda value: None if value is None else read(value)


def stored_as(kind: Any) -> Read:
    """Returns a reader that writes it as the codec does today, with any fields that the file lacks."""
    return lambda written: codec.write(codec.read(kind, written))


def columns(model: type[models.Model], *names: str) -> dict[str, Read]:
    return {name: _of_column(model._meta.get_field(name)) for name in names}


def only(row: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _of_column(column: Any) -> Read:
    if isinstance(column, models.BooleanField):
        return flag
    if isinstance(column, models.PositiveIntegerField):
        return count
    if isinstance(column, models.IntegerField):
        return whole(-LARGEST, LARGEST)
    if isinstance(column, models.CharField | models.TextField):
        return lambda value: _text_for(column, value)
    raise TypeError(f"{column} needs a reader of its own.")


def _text_for(column: Any, value: Any) -> str:
    text = codec.plain_text(value)
    if not column.blank:
        codec.not_blank(text)
    if isinstance(column, models.CharField):  # a text column holds any length, whatever its form allows
        codec.no_longer_than(column.max_length or 0)(text)
    return text
