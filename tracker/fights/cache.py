"""Each process remembers the fights that it has lately read or written, so most requests load no rows.

Every write gives an encounter a new revision and time, and a fight is found only under those. So an entry
cannot go stale, whichever process wrote last, and even if a backup has been restored.
"""

from collections import OrderedDict
from datetime import datetime
from threading import Lock

from grapple_rules.fight.state import Fight

from ..models import Encounter

MOST = 200

_fights: OrderedDict[int, tuple[int, datetime, Fight]] = OrderedDict()
_lock = Lock()


def get(encounter: Encounter) -> Fight | None:
    revision, played_at, fight = _fights.get(encounter.pk, (None, None, None))
    return fight if (revision, played_at) == (encounter.revision, encounter.played_at) else None


def put(encounter: Encounter, fight: Fight) -> None:
    with _lock:
        _fights[encounter.pk] = encounter.revision, encounter.played_at, fight
        _fights.move_to_end(encounter.pk)
        if len(_fights) > MOST:
            _fights.popitem(last=False)
