"""What one server and each of its visitors may use: the figures, rate limits and idle time."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from inarow import InarowError

MAX_COLUMNS = 500
MAX_ROWS = 200
MAX_ARRIVALS = 200  # Connections that have no app yet, from all addresses together.
MAX_UNSENT_BYTES = 1 << 22
MAX_LOGIN_TRIES = 20  # Each key that a client offers in vain is one, and an agent may hold many.
MAX_KEYS_FILE_BYTES = 1 << 24
MAX_ERROR_BYTES = 4000  # Of a traceback, in the log.
MAX_CODE_LENGTH = 40
KEEPALIVE_SECONDS = 15
KEEPALIVES_MISSED = 3
EXIT_SECONDS = 4.0  # Longer than an app gives itself to exit.
START_SECONDS = 60.0  # For the warm parent to fork an app, even if it has yet to warm up.
STOP_NOTICE_SECONDS = 5.0  # Before a stop, if anybody is in a live game.
WAITING_SECONDS = 8 * 3600.0  # The idle time of someone with an open offer or an unfinished game.
IDLE_WARNING_SECONDS = 60.0
AWAY_SECONDS = 300.0  # How long an app waits for a browser whose connection has dropped.
RELOAD_SECONDS = 3.0  # The same for a page that was closed, and during a live game.


@dataclass(frozen=True)
class ServerLimits:
    engines: int = 1
    threads: int = 1
    visitors: int = 150
    per_address: int = 40
    known_keys: int = 10_000
    games: int = 250_000  # A hundred a day for nearly seven years.
    exports: int = 4  # At once.
    login_time: float = 30.0
    idle_time: float = 1800.0
    stall_time: float = 60.0
    claim_after: float = 60.0
    input_rate: int = 8192
    input_burst: int = 1 << 18
    chat: bool = True


class RequestRefusedError(InarowError):
    """A request that the lobby turns down. Its text is a sentence for the visitor."""


class TokenBucket:
    """Allows `burst` at once, and `rate` more each second."""

    def __init__(self, burst: int, rate: float, now: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._now = burst, rate, now
        self._left, self._when = float(burst), now()

    @property
    def wait(self) -> float:
        """The seconds until one more may be spent."""
        self._refill()
        return max(0.0, (1 - self._left) / self._rate)

    def check(self, complaint: str) -> None:
        """Refuse a request, in these words, unless one more may be spent now."""
        if wait := self.wait:
            raise RequestRefusedError(f"{complaint}. Try again in {math.ceil(wait)} s.")

    def spend(self, amount: int = 1) -> bool:
        """Whether the bucket held `amount`. If not, it is owed."""
        self._refill()
        self._left -= amount
        return self._left >= 0

    def _refill(self) -> None:
        now = self._now()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate)
        self._when = now


WARNING = "Are you still there? Press a key within a minute to stay connected."


class IdleWatch:
    def __init__(self, seconds: float, now: float) -> None:
        self._seconds = seconds
        self._heard = now
        self._waited = 0.0
        self._warned = False
        self.waiting: Callable[[], bool] = lambda: False
        """Whether the visitor has an open offer or an unfinished game."""
        self.warn: Callable[[str], None] = lambda words: None

    def hear(self, now: float) -> None:
        self._heard, self._waited, self._warned = now, 0.0, False

    def check(self, now: float) -> str | None:
        """Why the visit must end, if it must. Someone who waits for others is given longer."""
        silence = now - self._heard
        notice = IDLE_WARNING_SECONDS if self._seconds > IDLE_WARNING_SECONDS else 0
        if silence <= self._seconds - notice:
            return None
        if silence < WAITING_SECONDS - notice and self.waiting():
            self._waited, self._warned = silence, False
            return None
        limit = max(self._seconds, self._waited + notice)
        if silence > limit:
            return f"You were idle for {round(limit, 1):g} s."
        if not self._warned:
            self._warned = True
            self.warn(WARNING)
        return None
