"""Regular expressions that are compiled when first used, since compiling hundreds would slow every start."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Protocol, TypeVar

_Found_co = TypeVar("_Found_co", covariant=True)


class _Find(Protocol[_Found_co]):
    def __call__(self, text: str, start: int = ..., end: int = ..., /) -> _Found_co: ...


class Regex:
    """Use it in place of `re.compile`, for every pattern that is not built from a function's arguments.

    Each method is the compiled pattern's own, so that a call after the first costs nothing extra.
    """

    def __init__(self, pattern: str, flags: re.RegexFlag = re.NOFLAG) -> None:
        self.pattern = pattern
        self.flags = flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self.flags)

    @cached_property
    def search(self) -> _Find[re.Match[str] | None]:
        return self.compiled.search

    @cached_property
    def match(self) -> _Find[re.Match[str] | None]:
        return self.compiled.match

    @cached_property
    def fullmatch(self) -> _Find[re.Match[str] | None]:
        return self.compiled.fullmatch

    @cached_property
    def finditer(self) -> _Find[Iterator[re.Match[str]]]:
        return self.compiled.finditer

    @cached_property
    def findall(self) -> _Find[list[Any]]:
        return self.compiled.findall

    @cached_property
    def split(self) -> Callable[[str], list[str]]:
        return self.compiled.split

    @cached_property
    def sub(self) -> Callable[[str | Callable[[re.Match[str]], str], str], str]:
        return self.compiled.sub
