"""`gomocup:COMMAND`: a Gomoku brain that speaks the Gomocup protocol, such as Rapfi.

A brain that is in step with the match is told only the last move. Any other is sent the whole
board, so it can begin from any opening, and go on after an undo.
"""

import re
import time

from inarow.agent import Budget, Thought
from inarow.bots.outside import MOVE_SECONDS, WARM_UP_SECONDS, OutsideAgent, split_command
from inarow.bots.program import Program
from inarow.errors import ForfeitError, NotationError, SpecError
from inarow.game import Game, Move, State
from inarow.games.gomoku.rules import BLACK, WHITE, Gomoku
from inarow.match import Match
from inarow.wording import quoted

RULE_NUMBERS = {"freestyle": 0, "standard": 1, "renju": 4}
MAX_MEMORY = 350 << 20
TURN_SECONDS = 1.4
"""What a brain is told to use where nothing else limits a move: the time of `master`."""
REST_SECONDS = 0.01
"""From an answer to the next question. Rapfi drops what it reads in the moment after it answers."""
SWAP = "SWAP"
_CHATTER = re.compile(rb"[ \t]*(?:(?:OK|MESSAGE|DEBUG|UNKNOWN)\b.*|\r?)\n", re.IGNORECASE)
_CELL = re.compile(r"(\d{1,2})\s*,\s*(\d{1,2})")


def format_cell(game: Gomoku, move: int) -> str:
    """`X,Y`, from 0 at the top left."""
    return f"{move % game.size},{move // game.size}"


def parse_cells(game: Gomoku, text: str) -> list[int]:
    """The moves that `X,Y` pairs spell, with spaces between them."""
    places = [(int(x), int(y)) for x, y in _CELL.findall(text)]
    if not places or _CELL.sub("", text).strip() or max(map(max, places)) >= game.size:
        raise NotationError(f"{quoted(text)} is not X,Y on a board of {game.size} by {game.size}")
    return [y * game.size + x for x, y in places]


class Gomocup(OutsideAgent):
    game: Gomoku

    def __init__(self, game: Game, command: str) -> None:
        if not isinstance(game, Gomoku):
            raise SpecError("a Gomocup brain plays only gomoku")
        super().__init__(game, split_command("gomocup", command))
        self._seen: State | None = None
        """The position on the brain's own board, after its last answer."""
        self._planned: dict[State, Move] = {}
        """Under Swap2 one answer may hold several moves. These are the rest, by their positions."""
        self._rested_at = 0.0
        self._wants_colours = False
        """Whether SWAP2BOARD's stones need a third field, as Rapfi's do against the protocol."""

    def search(self, state: State, budget: Budget) -> Thought:
        if state in self._planned:
            return Thought(self._planned.pop(state))
        time.sleep(max(0, self._rested_at - time.monotonic()))
        wanted_colours = self._wants_colours
        try:
            thought = super().search(state, budget)
        except ForfeitError:
            if self._wants_colours == wanted_colours:
                raise
            thought = super().search(state, budget)
        self._rested_at = time.monotonic() + REST_SECONDS
        return thought

    def question(self, match: Match, budget: Budget) -> str:
        game, state = self.game, match.state
        seconds = min(budget.limits.time or self.timeout or TURN_SECONDS, self.time_limit(False))
        lines = [f"INFO timeout_turn {seconds * 1000:.0f}"]
        if not self.started:
            settings = {
                "rule": RULE_NUMBERS[game.rule],
                "timeout_match": 0,
                "max_memory": MAX_MEMORY,
            }
            lines += [f"INFO {name} {value}" for name, value in settings.items()]
            lines.insert(0, f"START {game.size}")
        stones = _stones_in_order(game, match)
        own = state[game.colour_to_move(state)]
        fields = [f"{format_cell(game, stone)},{2 - (own >> stone & 1)}" for stone in stones]
        if self._is_swap2_turn(state):
            cells = [format_cell(game, stone) for stone in stones]
            lines += ["SWAP2BOARD", *(fields if self._wants_colours else cells), "DONE"]
        elif (
            self.started
            and stones
            and match.moves[-1:] == (stones[-1],)
            and match.states[-2] == self._seen
        ):
            lines.append(f"TURN {format_cell(game, stones[-1])}")
        elif stones or self.started:
            lines += ["BOARD", *fields, "DONE"]
        else:
            lines.append("BEGIN")
        return "\r\n".join(lines) + "\r"

    def _is_swap2_turn(self, state: State) -> bool:
        game = self.game
        return game.seat_of(state, BLACK) is None and game.count_stones(state) in (0, 3, 5)

    def read_move(self, match: Match, answer: str) -> Move:
        game, state, self._seen = self.game, match.state, None
        if not self._is_swap2_turn(state):
            move, *more = parse_cells(game, answer)
            if more:
                raise NotationError("only one move was asked for")
            self._seen = game.play(state, move)
            return move
        self._wants_colours |= answer.startswith("ERROR Color")
        if answer.upper() == SWAP:
            return game.choices[BLACK]
        moves, stones = parse_cells(game, answer), game.count_stones(state)
        if len(moves) not in {0: (3,), 3: (1, 2), 5: (1,)}[stones]:
            raise NotationError("that is not an answer to SWAP2BOARD")
        if len(moves) == 1:  # To move is to take White.
            moves.insert(0, game.choices[WHITE])
        plan = match.copy()
        for move in moves:
            self._planned[plan.state] = move
            plan.play(move)
        return self._planned.pop(state)

    def time_limit(self, first: bool) -> float:
        return (self.timeout or MOVE_SECONDS) + WARM_UP_SECONDS * first

    def _start(self) -> Program:
        return Program(self._words, self.log, self.start_seconds, chatter=_CHATTER)


def _stones_in_order(game: Gomoku, match: Match) -> list[int]:
    """As they were played. Those of a starting board take turns, in reading order."""
    black, white = (game.cells_in(stones) for stones in match.states[0][:2])
    start = [stone for pair in zip(black, white, strict=False) for stone in pair]
    return [*start, *black[len(white) :], *(m for m in match.moves if m not in game.choices)]
