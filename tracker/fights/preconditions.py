"""Every input says what its page showed, and is refused if that is no longer so."""

from grapple_rules.errors import Refusal

_MOVED_ON = "The fight had already moved on, so that changed nothing. Check, and try again."


class Stale(Refusal):
    def __init__(self, reason: str = _MOVED_ON) -> None:
        super().__init__(reason, firm=True)


def expect(shown: str, present: str, otherwise: str = _MOVED_ON) -> None:
    """Both describe what the input is about. Whatever else has changed meanwhile does not matter."""
    if shown != present:
        raise Stale(otherwise)
