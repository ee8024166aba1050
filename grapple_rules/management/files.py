import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from ..errors import BadInput
from ..reading import read_json


class FileCommand(BaseCommand):
    """Answers for each file in turn. A bad one does not stop those after it."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def read(self, path: Path) -> Any:
        return read_json(path.read_bytes())

    def in_json(self, data: Any, options: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def in_words(self, data: Any, path: Path, options: dict[str, Any]) -> str:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        as_json, failed = options["json"], False
        for path in options["files"]:
            try:
                data = self.read(path)
                text = (
                    json.dumps(self.in_json(data, options)) if as_json else self.in_words(data, path, options)
                )
            except (BadInput, OSError) as error:
                failed = True
                message = f"{path}: {getattr(error, 'strerror', None) or error}"
                if as_json:
                    self.stdout.write(json.dumps({"error": message}))
                else:
                    self.stderr.write(message)
            else:
                self._print(text)
        if failed:
            raise SystemExit(1)

    def _print(self, text: str) -> None:
        # A name must not drive the terminal. A redirected Windows console has no minus sign, and may lack
        # the letters of a name.
        text = "".join(each if each.isprintable() or each == "\n" else " " for each in text)
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        if not encoding.lower().startswith("utf"):
            text = text.replace("−", "-")
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))
