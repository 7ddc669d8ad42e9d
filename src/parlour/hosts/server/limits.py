"""Counts what each address has spent of its allowances."""

from parlour.core.allowances import Allowance
from parlour.core.play.recent import Recent
from parlour.core.play.store import Clock
from parlour.core.text import t
from parlour.refusal import TooMany

REMEMBERED_ASKERS = 50_000


class Limits:
    """Token buckets, one for each allowance and asker, kept in this process alone."""

    def __init__(self, clock: Clock, *, enabled: bool = True) -> None:
        self._clock = clock
        self._enabled = enabled
        self._buckets: Recent[tuple[str, str], tuple[float, float]] = Recent(REMEMBERED_ASKERS)

    def spend(self, allowance: Allowance, asker: str) -> None:
        self._add(allowance, asker, -1)

    def refund(self, allowance: Allowance, asker: str) -> None:
        """For limits on failures: spend before trying, and get it back on success."""
        self._add(allowance, asker, +1)

    def _add(self, allowance: Allowance, asker: str, tokens: int) -> None:
        if not self._enabled:
            return
        key, now = (allowance.name, asker), self._clock()
        held, then = self._buckets.get(key) or (allowance.at_once, now)
        held = min(allowance.at_once, held + max(0, now - then) * allowance.a_second) + tokens
        if held < 0:
            raise TooMany(t("Too many requests have come from here. Wait a little and try again."))
        self._buckets.put(key, (held, now))
