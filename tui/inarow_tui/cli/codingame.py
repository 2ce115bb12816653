"""`inarow codingame`."""

import gc
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Annotated

import typer

from inarow import Agent, Game, InarowError, Match, load_game
from inarow.game import Move
from inarow.registry import resolve_agent
from inarow.search import compiled
from inarow.search.tactics import timed_move
from inarow.wording import quoted
from inarow_tui.cli.lines import protocol_lines
from inarow_tui.cli.options import Seed, note_engine, require_agent, seconds_option

FIRST_TURN = 10
"""CodinGame gives the first turn so many times as long as the others."""


def codingame(
    player: Annotated[
        str, typer.Argument(metavar="[PLAYER]", help="A level or an agent.")
    ] = "master",
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="CodinGame's Ultimate, or tictactoe.")
    ] = "ultimate:tiebreak=boards",
    move_time: Annotated[float, seconds_option("The most to think about a move.")] = 0.08,
    wait_for_engine: Annotated[
        bool, typer.Option("--wait", help="Load the engine first, however long that takes.")
    ] = False,
    seed: Seed = None,
) -> None:
    """Play one game as a CodinGame bot, for another referee."""
    from inarow.bots.codingame import NO_MOVE, Coordinates

    match = Match(load_game(game))
    coordinates = Coordinates(match.game)
    require_agent(player)
    bot = _Bot(match.game, player, seed, move_time)
    if wait_for_engine or not compiled.package_for(match.game, player):
        bot.finish_loading()
    lines = protocol_lines()
    for last in lines:
        if last.split() != NO_MOVE.split():
            match.play(coordinates.parse(last))
        count = _next(lines)
        if not count.isdecimal() or len(count) > 2:
            raise InarowError(f"expected the number of legal moves, not {quoted(count)}")
        offered = [coordinates.parse(_next(lines)) for _ in range(int(count))]
        if match.outcome:
            return
        print(coordinates.format(match.play(bot.choose(match, offered))), flush=True)


class _Bot:
    """The player, or a quick search in its place on a machine that is too slow to load it."""

    def __init__(self, game: Game, player: str, seed: int | None, seconds: float) -> None:
        resolve_agent(player, game)
        self._seconds, self._seed = seconds, seed
        # The referee's clock may have run since this process began.
        self._patience = FIRST_TURN * seconds - time.process_time()
        self._loading = ThreadPoolExecutor(1).submit(self._load, game, player, seed)

    def finish_loading(self) -> None:
        self._loading.result()

    def _load(self, game: Game, player: str, seed: int | None) -> Agent:
        from inarow_saves.brains import load_player

        gc.disable()  # A full collection would take much of one move's time.
        note_engine(game, player)
        agent = load_player(player, game, seed)
        gc.freeze()
        gc.enable()
        seconds = min(agent.limits.time or self._seconds, self._seconds)
        agent.limits = replace(agent.limits, time=seconds)
        return agent

    def choose(self, match: Match, offered: list[Move]) -> Move:
        """A referee may offer fewer moves than the rules allow, to force an opening."""
        agent = self._agent_for_turn()
        if len(offered) == 1:
            return offered[0]
        if agent is None:
            thought = timed_move(match.game, match.state, self._seconds / 8, seed=self._seed)
        else:
            agent.follow(match)
            thought = agent.think(match.state)
        if thought.move in offered or not offered:
            return thought.move
        scored = [move for move in offered if move in thought.scores]
        return max(scored, key=thought.scores.__getitem__, default=offered[0])

    def _agent_for_turn(self) -> Agent | None:
        wait([self._loading], max(0, self._patience))
        self._patience = 0
        if self._loading.done():
            return self._loading.result()
        print("Still loading, so a quick search makes this move.", file=sys.stderr)
        wait([self._loading], self._seconds * 2 / 3)  # The loader has most of the turn.
        return None


def _next(lines: Iterator[str]) -> str:
    if (line := next(lines, None)) is None:
        raise InarowError("the input ended in the middle of a turn")
    return line
