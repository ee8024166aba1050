"""Every write from the DM's table passes its request's key and its precondition, under the fight's lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpRequest

from grapple_rules.errors import BadInput, Refusal
from grapple_rules.fight.state import Fight

from .. import fights
from ..models import Encounter, Repeated
from . import once

# This returns what a request would be about now, as `pages.subject` puts it.
About = Callable[[HttpRequest, Encounter, Fight], str]


@contextmanager
def guarded(request: HttpRequest, encounter: Encounter, about: About | None) -> Iterator[Fight]:
    """Raises `Repeated` or `Stale`. With no `about`, the address itself names what is meant, by its key."""
    try:
        with fights.holding_still(encounter) as fight:
            once.claim(request)
            if about:
                check_subject(request, encounter, lambda: about(request, encounter, fight))
            yield fight
    except (Repeated, Refusal, BadInput):
        encounter.refresh_from_db()  # Its rows have been put back.
        raise


def check_subject(request: HttpRequest, encounter: Encounter, present: Callable[[], str]) -> None:
    """If nothing at all has been written since the page was made, its subject need not be worked out."""
    if request.POST.get("revision") != str(encounter.revision):
        fights.expect(request.POST.get("subject", ""), present())


def newest_step(request: HttpRequest, encounter: Encounter, fight: Fight) -> str:
    """Undo and the like are about the newest step, so any later write is one that the DM has not seen."""
    return f"revision {encounter.revision}"
