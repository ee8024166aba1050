import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from ..errors import BadInput
from ..json_fields import read_json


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
        failed = False
        for path in options["files"]:
            try:
                text = self._answer(path, options)
            except (BadInput, OSError) as error:
                failed = True
                self._complain(path, error, as_json=options["json"])
            else:
                self._print(text)
        if failed:
            raise SystemExit(1)

    def _answer(self, path: Path, options: dict[str, Any]) -> str:
        data = self.read(path)
        if options["json"]:
            return json.dumps(self.in_json(data, options))
        return self.in_words(data, path, options)

    def _complain(self, path: Path, error: Exception, *, as_json: bool) -> None:
        cause = getattr(error, "strerror", None) or error
        message = f"{path}: {cause}"
        if as_json:
            self.stdout.write(json.dumps({"error": message}))
        else:
            self.stderr.write(message)

    def _print(self, text: str) -> None:
        # A name must not drive the terminal. A redirected Windows console has no minus sign, and may lack
        # the letters of a name.
        text = "".join(char if char.isprintable() or char == "\n" else " " for char in text)
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        if not encoding.lower().startswith("utf"):
            text = text.replace("−", "-")
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))
