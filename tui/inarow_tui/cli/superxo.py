"""`inarow superxo`: the arguments and the stream of moves of SuperXO."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import typer

from inarow import Agent, Game, InarowError, Match, Option, Outcome, Player, load_game
from inarow.games.ultimate.superxo import CHOICES, DEPTH, NUMBER, SuperXO
from inarow.wording import quoted
from inarow_saves.formats.decoding import LINE_TOO_LONG
from inarow_tui.cli.lines import input_lines

# The order of the sides matters, and an option parser would lose it.
RAW_ARGUMENTS = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}

_ROUNDS = Option("rounds", int, 1, low=1)
_HELP = """\
Usage: inarow superxo SIDE SIDE [-r N]

  Play Ultimate tic-tac-toe over standard input and output. The leftmost
  side is X. A move is GRID,CELL, each one of TL TM TR ML MM MR BL BM BR.

Sides:
  -p, --player      Moves come from standard input.
  -a, --ai N D      Agent N, looking D plies beyond its own move.

Options:
  -r, --rounds N    Rounds to play; 1 by default.
  -h, --help        Show this message and exit.

Agents:"""


def _values(flag: str, words: Iterator[str], *options: Option) -> list[int]:
    texts = list(islice(words, len(options)))
    if len(texts) < len(options):
        raise InarowError(f"{flag} needs a number for {' and '.join(o.name for o in options)}")
    return [option.parse(text) for option, text in zip(options, texts, strict=True)]


def _read_arguments(game: Game, arguments: Sequence[str]) -> tuple[list[Agent | None], int]:
    """The two sides, None being standard input, and the number of rounds."""
    sides: list[Agent | None] = []
    rounds = _ROUNDS.default
    words = iter(arguments)
    for word in words:
        if word in ("-p", "--player"):
            sides.append(None)
        elif word in ("-a", "--ai"):
            sides.append(SuperXO(game, None, *_values(word, words, NUMBER, DEPTH)))
        elif word in ("-r", "--rounds"):
            [rounds] = _values(word, words, _ROUNDS)
        else:
            raise InarowError(f"unknown argument {quoted(word)}; see inarow superxo --help")
    if len(sides) != 2:
        raise InarowError(f"give two sides, each -p or -a N D, not {len(sides)}")
    return sides, rounds


def _play_typed(match: Match, lines: Iterator[str | None]) -> None:
    for line in lines:
        try:
            if line is None:
                raise InarowError(LINE_TOO_LONG)
            match.play(line)
            return
        except InarowError as error:
            print(f"Error: {error}", file=sys.stderr, flush=True)
    raise InarowError(f"the input ended with {match.game.sides[match.turn]} to move")


def _play_round(game: Game, sides: Sequence[Agent | None], lines: Iterator[str | None]) -> Outcome:
    match = Match(game)
    while (outcome := match.outcome) is None:
        side = match.turn
        if agent := sides[side]:
            match.play(agent.think(match.state).move)
        else:
            _play_typed(match, lines)
        print(f"{game.sides[side]},{game.format_move(match.moves[-1])}", flush=True)
    return outcome


def superxo(context: typer.Context) -> None:
    """Play Ultimate tic-tac-toe by the SuperXO protocol."""
    if {"-h", "--help"} & set(context.args):
        print(_HELP, *CHOICES.values(), sep="\n  ")
        return
    game = load_game("ultimate")
    sides, rounds = _read_arguments(game, context.args)
    lines = input_lines()
    wins: Counter[Player | None] = Counter()
    for _ in range(rounds):
        winner = _play_round(game, sides, lines).winner
        wins[winner] += 1
        print("Draw" if winner is None else f"Winner: {game.sides[winner]}", flush=True)
    if rounds > 1:
        for side in Player:
            print(f"{game.sides[side]} won {wins[side]}")
        print(f"Draws {wins[None]}")
