"""The codec turns typed values into JSON and back. What is saved goes through the checks of what is read.

A dataclass needs no code here. Its annotations say what it may hold, and `Annotated` adds checks, each a
function that raises `BadInput`. A field that is left out takes its default, so old files outlive new fields.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from cattrs import ClassValidationError, Converter
from cattrs.gen import make_dict_structure_fn

from .errors import BadInput
from .json_fields import Fields, at, flag, list_of, one_of, whole

T = TypeVar("T")
Record = dict[str, Any]
_Hook = Callable[[Any, Any], Any]

LARGEST = 10**8  # sums of a few still fit a database's integers
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Count = Annotated[int, whole(0, LARGEST)]


@dataclass(frozen=True)
class PartOf:
    """This marks a mapping that holds some of the fields of this dataclass."""

    kind: type


def read(kind: type[T], written: Any) -> T:
    """Raises `BadInput`, naming the place and the cause."""
    return _converter.structure(written, kind)


def write(value: Any) -> Any:
    return _converter.unstructure(value)


def read_part(kind: type, written: Any) -> dict[str, Any]:
    """Returns only the fields that are there."""
    types, values = _types_of(kind), {}
    written = _translated(kind, written)
    for name, value in Fields(written, types).data.items():
        with at(name):
            values[name] = _converter.structure(value, types[name])
    return values


def write_part(kind: type, values: Mapping[str, Any]) -> Record:
    types = _types_of(kind)
    return {name: _converter.unstructure(value, types[name]) for name, value in values.items()}


def checked(value: T) -> T:
    """Returns the value as it would be read back once saved."""
    return read(type(value), write(value))


def register(kind: type[T], read: Callable[[Any], T], write: Callable[[T], Any]) -> None:
    """Gives a class a written form of its own."""
    _converter.register_structure_hook_func(lambda other: other is kind, lambda written, _: read(written))
    _converter.register_unstructure_hook_func(lambda other: other is kind, write)


def register_translation(kind: type, translate: Callable[[Record], Record]) -> None:
    """Has every record of a dataclass brought up to date before it is read."""
    _translations[kind] = translate


def _translated(kind: type, written: Any) -> Any:
    if kind in _translations and isinstance(written, dict):
        return _translations[kind](written)
    return written


def plain_text(value: Any) -> str:
    if not isinstance(value, str) or _UNSTORABLE.search(value):
        raise BadInput("Give some plain text.")
    return value


def not_blank(text: str) -> None:
    if not text.strip():
        raise BadInput("Give some plain text.")


def no_longer_than(longest: int) -> Callable[[str], None]:
    def check(text: str) -> None:
        if len(text) > longest:
            raise BadInput(f"Give no more than {longest} characters.")

    return check


def blank_or(understand: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: text and understand(text)


def from_one_to(most: int, things: str) -> Callable[[tuple[Any, ...]], None]:
    def check(items: tuple[Any, ...]) -> None:
        if not 1 <= len(items) <= most:
            raise BadInput(f"Give from 1 to {most} {things}.")

    return check


@cache  # `get_type_hints` is slow, and each record that an action stores needs it
def _types_of(kind: type) -> dict[str, Any]:
    types = get_type_hints(kind, include_extras=True)
    return {field.name: types[field.name] for field in fields(kind)}


# Left alone, cattrs would take "7" for a number and "1d6" for a list, and would word faults for programmers.


def _dataclass_reader(kind: type) -> _Hook:
    structure: _Hook = make_dict_structure_fn(kind, _converter)

    def hook(written: Any, _: Any) -> Any:
        if isinstance(written, kind):
            return written
        written = _translated(kind, written)
        try:
            return structure(Fields(written, _types_of(kind)).data, kind)
        except ClassValidationError as faults:
            raise _in_words(faults) from None

    return hook


def _in_words(faults: ClassValidationError) -> Exception:
    in_fields, of_the_whole = faults.group_exceptions()
    if not in_fields:
        return of_the_whole[0]
    fault, field = in_fields[0]
    if isinstance(fault, KeyError):
        return BadInput(f"“{field.name}” is missing.")
    return BadInput(f"{field.name}: {fault}") if isinstance(fault, BadInput) else fault


def _annotated_reader(annotated: Any) -> _Hook:
    kind, *checks = get_args(annotated)
    if isinstance(checks[0], PartOf):
        return lambda written, _: read_part(checks[0].kind, written)
    structure = _converter.get_structure_hook(kind)

    def hook(written: Any, _: Any) -> Any:
        value = structure(written, kind)
        for check in checks:
            check(value)
        return value

    return hook


def _annotated_writer(annotated: Any) -> Callable[[Any], Any]:
    kind, mark, *_ = get_args(annotated)
    if isinstance(mark, PartOf):
        return lambda values: write_part(mark.kind, values)
    return _converter.get_unstructure_hook(kind)


def _tuple_reader(kind: Any) -> _Hook:
    parts = get_args(kind)
    if parts[-1] is Ellipsis:
        read_all = list_of(lambda item: read(parts[0], item))
        return lambda written, _: tuple(read_all(written))

    def hook(written: Any, _: Any) -> Any:
        if not isinstance(written, list) or len(written) != len(parts):
            raise BadInput(f"Give a list of {len(parts)} in square brackets.")
        return tuple(map(read, parts, written))

    return hook


def _tuple_writer(kind: Any) -> Callable[[Any], Any]:
    parts = get_args(kind)
    if parts[-1] is Ellipsis:
        write_item = _converter.get_unstructure_hook(parts[0])
        return lambda items: [write_item(item) for item in items]
    return lambda items: list(map(_converter.unstructure, items, parts))


def _mapping_reader(kind: Any) -> _Hook:
    key_kind, value_kind = get_args(kind)

    def hook(written: Any, _: Any) -> Any:
        if not isinstance(written, dict):
            raise BadInput("Expected an object in braces.")
        return {_read_key(key_kind, key): read(value_kind, value) for key, value in written.items()}

    return hook


def _read_key(kind: Any, key: Any) -> Any:
    """JSON's keys are text, even those that stand for numbers."""
    if kind in (int, Count) and re.fullmatch(r"-?[0-9]{1,9}", plain_text(key)):
        return read(kind, int(key))
    return read(kind, key)


def _mapping_writer(kind: Any) -> Callable[[Any], Any]:
    write_value = _converter.get_unstructure_hook(get_args(kind)[1])
    return lambda values: {str(key): write_value(value) for key, value in values.items()}


def _set_reader(kind: Any) -> _Hook:
    read_all = list_of(lambda item: read(get_args(kind)[0], item))
    return lambda written, _: frozenset(read_all(written))


def _set_writer(kind: Any) -> Callable[[Any], Any]:
    write_item = _converter.get_unstructure_hook(get_args(kind)[0])
    return lambda items: sorted(map(write_item, items))


def _simply(read: Callable[[Any], Any]) -> _Hook:
    return lambda written, _: read(written)


def _made_from(*origins: Any) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


_translations: dict[type, Callable[[Record], Record]] = {}
_converter = Converter()
_converter.register_structure_hook(bool, _simply(flag))
_converter.register_structure_hook(int, _simply(whole(-LARGEST, LARGEST)))
_converter.register_structure_hook(str, _simply(plain_text))
_converter.register_structure_hook_factory(is_dataclass, _dataclass_reader)
_converter.register_structure_hook_factory(_made_from(Literal), lambda kind: _simply(one_of(get_args(kind))))
_converter.register_structure_hook_factory(_made_from(Mapping, dict), _mapping_reader)
_converter.register_unstructure_hook_factory(_made_from(Mapping, dict), _mapping_writer)
_converter.register_structure_hook_factory(_made_from(frozenset), _set_reader)
_converter.register_unstructure_hook_factory(_made_from(frozenset), _set_writer)
_converter.register_structure_hook_factory(_made_from(tuple), _tuple_reader)
_converter.register_unstructure_hook_factory(_made_from(tuple), _tuple_writer)
_converter.register_structure_hook_factory(_made_from(Annotated), _annotated_reader)
_converter.register_unstructure_hook_factory(_made_from(Annotated), _annotated_writer)
