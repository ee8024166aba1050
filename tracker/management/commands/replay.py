from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grapple_rules.formats.scenario import PlayedStep, play, read_scenario, report
from grapple_rules.management.files import FileCommand

from ...importing.rosters.stock_sheets import stock_sheet


class Command(FileCommand):
    help = "Play scenario files through the rules and print what happens. Nothing is stored."

    def in_json(self, data: Any, options: dict[str, Any]) -> dict[str, Any]:
        return {"steps": [report(step) for step in play(read_scenario(data, stock_sheet))]}

    def in_words(self, data: Any, path: Path, options: dict[str, Any]) -> str:
        scenario = read_scenario(data, stock_sheet)
        return "\n".join([scenario.title or path.name, *_in_words(list(play(scenario))), "", ""])


def _in_words(steps: list[PlayedStep]) -> Iterator[str]:
    heading = 0
    for step in steps:
        if step.refused:
            yield f"  Refused: {step.refused}"
        for line in step.outcome.lines:
            if line.round != heading:
                heading = line.round
                yield f"Round {heading}"
            yield f"  {line.text}"
            if line.working:
                yield f"      {line.working}"
