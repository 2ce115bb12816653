"""How fast a visitor may do something."""

import time


class Allowance:
    """A token bucket: `burst` at once, and `rate` more each second."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._when = float(burst), time.monotonic()

    @property
    def wait(self) -> float:
        """The seconds until one more may be spent."""
        self._refill()
        return max(0.0, (1 - self._left) / self._rate)

    def spend(self, amount: int = 1) -> bool:
        """Whether `amount` was within the allowance. If not, it is owed."""
        self._refill()
        self._left -= amount
        return self._left >= 0

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate)
        self._when = now
