"""Our templates are indented for their readers, and this loader keeps that layout out of what is sent."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_SILENT_TAG = r"\{% (?:if|elif|else|endif|for|empty|endfor|with|endwith|load) [^%]*%\}"
_COMMENT = r"\{#[^#]*#\}"
_PRINTS_NOTHING = re.compile(f"{_SILENT_TAG}|{_COMMENT}")


def unindent(source: str) -> str:
    """Turns each line break and its indentation into one space, which a browser shows alike.

    Text written out inside <pre> or <textarea> would lose its lines, so it must come from a variable.
    """
    pieces = []
    for indented in source.split("\n"):
        line = indented.strip()
        if not line or _PRINTS_NOTHING.fullmatch(line):
            pieces.append(line)
        else:
            pieces.append(line + " ")
    return "".join(pieces)


class UnindentingLoader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return unindent(super().get_contents(origin))
