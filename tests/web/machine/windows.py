"""Each window keeps what it last showed, and sends that back however stale it has become."""

from dataclasses import dataclass
from itertools import count

from grapple_rules.dice.rolls import Request
from grapple_rules.fight.state import Fight
from tracker.fights.pending import progress

from ..adding import hidden_fields
from ..dm import Dm, text

ANSWERS = (200, 204, 302, 403, 409, 422)
_tokens = count()


@dataclass
class Sending:
    """A write can be sent again, as after a lost reply."""

    client: object
    path: str
    data: dict

    def send(self):
        response = self.client.post(self.path, self.data, headers={"HX-Request": "true"})
        assert response.status_code in ANSWERS, text(response)
        return response


def with_token(client, path, data):
    return Sending(client, path, data | {"once": str(next(_tokens))})


@dataclass
class Panel:
    fight: Fight
    hidden: dict
    path: str  # where Enter sends it
    by: tuple[int, ...]
    targets: tuple[int, ...]
    die_wanted: Request | None


@dataclass
class Line:
    fight: Fight
    data: dict
    meaning: str


class Tab:
    """This is one of the DM's tabs, open on an encounter."""

    def __init__(self, client, encounter):
        self.dm = Dm(client, encounter)
        self.line = None
        self.dialog = None  # its address, and what its boxes hold
        self.show(self.dm.get())

    def show(self, response):
        context = response.context
        if not context or "selection" not in context:
            return
        fight = context["fight"]
        so_far = progress(context["encounter"], fight)
        hidden = {"revision": context["encounter"].revision, "subject": context.get("subject", "")}
        selection = context["selection"]
        self.panel = Panel(
            fight, hidden, _path_of_enter(context), selection.by, selection.targets, so_far and so_far.request
        )

    def preview(self, line):
        response = self.dm.get("command/preview/", line=line)
        if not response.context.get("understood"):
            return None
        who_and_what = response.context["meaning"].partition(" (")[0]
        return Line(self.dm.fight, hidden_fields(response) | {"line": line}, who_and_what)


def _path_of_enter(context):
    if "rolling" in context or "stalled" in context:
        return "answer/"
    if "choosing" in context:
        return "act/"
    return "round/" if "initiative" in context else "turn/"
