"""`exec:COMMAND`: an outside program that speaks like `inarow move`.

It is in no registry, so that a player's name in a file or the store can never start a program.

    bot = External(game, command)
    bot.follow(match)        # a state holds no moves, and the program is sent the moves
    bot.think(match.state)   # a Thought, or ForfeitError; the match may move on and be asked again
    bot.close()
"""

import shlex
import threading

from inarow.agent import Agent, Budget, Thought
from inarow.agents.program import Program
from inarow.errors import ForfeitError, IllegalMoveError, NotationError, SpecError, quoted
from inarow.game import Game, Move, State
from inarow.match import Match
from inarow.spec import split_spec


def command_of(spec: str) -> str | None:
    """The COMMAND of `exec:COMMAND`; None for any other player."""
    name, command = split_spec(spec)
    return command if name == "exec" else None


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SpecError(f"cannot read the command {quoted(command)}: {error}") from None
    if not words or "\0" in command:
        raise SpecError("exec needs a command, as in exec:./bot")
    return words


class External(Agent):
    """Plays what a program answers within `timeout` seconds. It starts when first asked."""

    def __init__(self, game: Game, command: str, timeout: float = 10.0) -> None:
        super().__init__(game)
        self.timeout = timeout
        self._words = _words(command)
        self._match = Match(game)
        self._program: Program | None = None
        self._asking = threading.Lock()
        self._closing = threading.Event()

    def follow(self, match: Match) -> None:
        self._match = match

    def close(self) -> None:
        """End the program. A search in another thread is stopped first."""
        self._closing.set()
        with self._asking:
            self._end()
            self._closing.clear()

    def search(self, state: State, budget: Budget) -> Thought:
        match = Match(self.game, self._match.position)
        if match.state != state:
            raise ValueError("an outside program can only move in the match that it follows")
        with self._asking:
            try:
                return Thought(self._move(match, budget))
            except BaseException:
                self._end()
                raise

    def _move(self, match: Match, budget: Budget) -> Move:
        def stopped() -> bool:
            return self._closing.is_set() or (budget.stop is not None and budget.stop.is_set())

        self._program = self._program or Program(self._words)
        answer = self._program.ask(match.position, self.timeout, stopped)
        if answer is None:
            # Only a fresh program is sure not to give this answer for the next position.
            self._end()
            return self.game.moves(match.state)[0]
        try:
            return match.play(answer)
        except NotationError:
            raise ForfeitError(f"answered {quoted(answer)}, which is not a move") from None
        except IllegalMoveError as error:
            raise ForfeitError(f"played {quoted(answer)}, but {error}") from None

    def _end(self) -> None:
        if self._program is not None:
            self._program.close()
            self._program = None
