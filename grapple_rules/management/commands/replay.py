import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from ...errors import BadInput
from ...reading import read_json
from ...scenario import Played, play, read_scenario, report


class Command(BaseCommand):
    help = "Play scenario files through the rules and print what happens. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        as_json, failed = options["json"], False
        for path in options["files"]:
            try:
                scenario = read_scenario(read_json(path.read_bytes()))
                steps = list(play(scenario))
            except (BadInput, OSError) as error:
                failed = True
                message = f"{path}: {getattr(error, 'strerror', None) or error}"
                if as_json:
                    self.stdout.write(json.dumps({"error": message}))
                else:
                    self.stderr.write(message)
                continue
            if as_json:
                self.stdout.write(json.dumps({"steps": [report(step) for step in steps]}))
            else:
                self._print("\n".join([scenario.title or path.name, *_in_words(steps), "", ""]))
        if failed:
            raise SystemExit(1)

    def _print(self, text: str) -> None:
        # A redirected Windows console has no minus sign, and may lack the letters of a name.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        if not encoding.lower().startswith("utf"):
            text = text.replace("−", "-")
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _in_words(steps: list[Played]) -> Iterator[str]:
    for step in steps:
        outcome = step.outcome
        if step.refused:
            yield f"  Refused: {step.refused}"
        for line in outcome.lines:
            if line.opens_round:
                yield f"Round {outcome.fight.round}"
            yield f"  {line.text}"
            if line.working:
                yield f"      {line.working}"
