"""This module limits how often a phone may send. Each process counts for itself, in memory."""

from collections import OrderedDict, deque
from threading import Lock
from time import monotonic

MOST_POSTS = 20
SECONDS = 10
_SENDERS_KEPT = 5000

_recent: OrderedDict[str, deque[float]] = OrderedDict()
_lock = Lock()


def allows(sender: str) -> bool:
    """Counts one post, unless it is one too many."""
    now = monotonic()
    with _lock:
        times = _recent.setdefault(sender, deque(maxlen=MOST_POSTS))
        _recent.move_to_end(sender)
        if len(_recent) > _SENDERS_KEPT:
            _recent.popitem(last=False)
        if len(times) == MOST_POSTS and now - times[0] < SECONDS:
            return False
        times.append(now)
        return True
