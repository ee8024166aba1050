"""A bench says how many attackers of each kind are waiting, and for how many rounds.

The counts are packed into one integer, so two benches join by `+`, and part by `-`. Exact odds do little
else: with sorted tuples, twelve attackers took over twice as long. Only `BenchLayout` looks at the bits.
"""

from .matchup import MAX_ATTACKERS

Bench = int
NOBODY: Bench = 0

_BITS_IN_A_COUNT = MAX_ATTACKERS.bit_length()
_ONE_COUNT = (1 << _BITS_IN_A_COUNT) - 1


class BenchLayout:
    """A bench has a row for each round still to wait, with a count for each kind. The ready are lowest."""

    def __init__(self, kinds: int) -> None:
        self._bits_in_a_row = _BITS_IN_A_COUNT * kinds
        self._one_row = (1 << self._bits_in_a_row) - 1

    def bench_of(self, number: int, kind: int, wait: int = 0) -> Bench:
        return number << (self._bits_in_a_row * wait + _BITS_IN_A_COUNT * kind)

    def number_ready(self, bench: Bench, kind: int) -> int:
        return (bench >> (_BITS_IN_A_COUNT * kind)) & _ONE_COUNT

    def open_round(self, bench: Bench) -> tuple[Bench, Bench]:
        """Returns those who are ready, and the rest with one round less to wait."""
        return bench & self._one_row, bench >> self._bits_in_a_row

    def back_within(self, bench: Bench, rounds: int) -> Bench:
        """Returns the bench without those who would wait out all of these rounds."""
        first_rows = (1 << (self._bits_in_a_row * rounds)) - 1
        return bench & first_rows
