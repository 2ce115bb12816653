"""An agent that asks a program for its moves. Each protocol is a subclass.

bot.follow(match)        # a state holds no moves, and a program may need them
bot.think(match.state)   # a Thought, or ForfeitError; the match may move on and be asked again
bot.close()
"""

import shlex
import threading
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from inarow.agent import Agent, Budget, Stop, Thought
from inarow.bots.program import Program, StartError
from inarow.errors import ForfeitError, IllegalMoveError, NotationError, SpecError
from inarow.game import Game, Move, State
from inarow.match import Match
from inarow.wording import quoted

MOVE_SECONDS = 10.0
WARM_UP_SECONDS = 2.0
"""Added for a program's first move, since it may load what it needs only once it is asked."""
LATE_MARGIN = 0.05
"""An answer may be this late, since the system can hold up either side."""


def split_command(kind: str, command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SpecError(f"cannot read the command {quoted(command)}: {error}") from None
    if not words or "\0" in command:
        raise SpecError(f"{kind} needs a command, as in {kind}:./bot")
    return words


class OutsideAgent(Agent):
    """Plays what a program answers. It starts when first asked."""

    start_seconds: ClassVar[float] = 10.0
    """The time that it has to begin reading."""
    terminal: ClassVar[bool] = False
    """Whether its output is a terminal, so that it need not flush."""

    def __init__(self, game: Game, words: Sequence[str]) -> None:
        super().__init__(game)
        self.timeout: float | None = None
        """The seconds allowed for the next move, in place of the protocol's own limit."""
        self.log = bytearray()
        """The end of what it has written to standard error."""
        self.started = False
        """Whether the program has answered yet. If not, its next move includes its start-up."""
        self._words = words
        self._match = Match(game)
        self._program: Program | None = None
        self._owed: str | None = None
        """The position that the program has been sent, and has not answered yet."""
        self._asking = threading.Lock()
        self._closing = threading.Event()

    @abstractmethod
    def question(self, match: Match, budget: Budget) -> str:
        """What the program is sent."""

    @abstractmethod
    def read_move(self, match: Match, answer: str) -> Move | str:
        """The move that it answered with, or a `NotationError`."""

    @abstractmethod
    def time_limit(self, first: bool) -> float:
        """The seconds for an answer, which may be the `first` of this process."""

    def follow(self, match: Match) -> None:
        self._match = match

    def close(self) -> None:
        """End the program. A search in another thread is stopped first."""
        self._closing.set()
        with self._asking:
            self._end()
            self._closing.clear()

    def check_start(self, stop: Stop | None = None) -> None:
        """Raise `StartError` unless the program lives to read its first position."""
        program = self._start()
        try:
            program.send(self.question(Match(self.game), Budget(self.limits)))
            program.await_start(self._stopper(stop))
        except StartError:
            raise
        except ForfeitError:
            pass  # It runs, and its games will show how badly.
        finally:
            program.close()

    def search(self, state: State, budget: Budget) -> Thought:
        match = self._match.copy()
        if match.state != state:
            raise ValueError("an outside program can only move in the match that it follows")
        with self._asking:
            try:
                move = self._move(match, budget)
            except BaseException:
                self._end()
                raise
        return Thought(self.game.moves(state)[0] if move is None else move)

    def _move(self, match: Match, budget: Budget) -> Move | None:
        """None if stopped. The program goes on thinking, in case it is asked the same again."""
        position = match.position
        if self._owed not in (None, position):
            self._end()  # Only a fresh program is sure not to answer for the old position.
        limit = self.time_limit(first=not self.started)
        program = self._program = self._program or self._start()
        if self._owed is None:
            program.send(self.question(match, budget))
            self._owed = position
        answer = program.answer(limit, self._stopper(budget.stop), LATE_MARGIN)
        if answer is None:
            return None
        self._owed, self.started = None, True
        try:
            return match.play(self.read_move(match, answer))
        except NotationError:
            raise program.failure(f"answered {quoted(answer)}, which is not a move") from None
        except IllegalMoveError as error:
            raise program.failure(f"played {quoted(answer)}, but {error}") from None

    def _start(self) -> Program:
        return Program(self._words, self.log, self.start_seconds, self.terminal)

    def _stopper(self, stop: Stop | None) -> Callable[[], bool]:
        return lambda: self._closing.is_set() or (stop is not None and stop.is_set())

    def _end(self) -> None:
        if self._program is not None:
            self._program.close()
        self._program = self._owed = None
        self.started = False


class External(OutsideAgent):
    """`exec:COMMAND`: it is sent the position as one line, and answers with a move."""

    def __init__(self, game: Game, command: str, timeout: float | None = None) -> None:
        super().__init__(game, split_command("exec", command))
        self.timeout = timeout

    def question(self, match: Match, budget: Budget) -> str:
        return match.position

    def read_move(self, match: Match, answer: str) -> str:
        return answer

    def time_limit(self, first: bool) -> float:
        if self.timeout is None:
            return MOVE_SECONDS
        return self.timeout + WARM_UP_SECONDS if first else self.timeout
