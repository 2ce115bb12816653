"""Gomoku's `master` and the general agents, beside OpenSpiel's MCTSBot.

python -m tests.benchmarks.general PART [GAMES]

gomoku   `master` against MCTSBot at 0.1 s a move
reversi  the same, as a plug-in
kalah    the same, as a plug-in
speed    `mcts` beside MCTSBot, in simulations a second

All times are CPU time, so a busy machine does not change the results.
"""

import random
import sys
import time
from functools import partial
from pathlib import Path

import pyspiel

from inarow import Limits, Match, load_agent, load_game
from inarow.registry.files import open_game_file
from tests.benchmarks.ladder import summary
from tests.benchmarks.sizes import bot

SECONDS = 0.1
PEERS = {"gomoku": "gomoku(size=15,connect=5)", "reversi": "othello", "kalah": "mancala"}


class CpuDeadline:
    def __init__(self, seconds):
        self.end = time.process_time() + seconds
        self.next_look = 0

    def is_set(self):
        # The CPU clock is slow to read, and cannot run ahead of the wall's.
        if time.perf_counter() < self.next_look:
            return False
        left = self.end - time.process_time()
        self.next_look = time.perf_counter() + left
        return left <= 0


def game_of(name):
    file = Path(__file__).with_name("plugins.py")
    return load_game(name if name == "gomoku" else open_game_file(f"{file}:{name}"))


def master(game, seed):
    agent = load_agent("master", game, seed)
    return lambda match: agent.think(match.state, Limits(1e6), stop=CpuDeadline(SECONDS)).move


def mcts_bot(peer, seed):
    """Its own clock is the wall's, so it gets the simulations that its last move's pace allows.

    Time that a move leaves unused goes to the next ones.
    """
    sims, owed = 200, 0.0

    def choose(match):
        nonlocal sims, owed
        state = peer.new_initial_state()
        for move in match.moves:
            state.apply_action(move)
        assert state.legal_actions() == list(match.game.moves(match.state))
        began = time.process_time()
        root = bot(peer, seed + len(match.moves), sims).mcts_search(state)
        used = max(1e-4, time.process_time() - began)
        owed = min(SECONDS, max(0.0, owed + SECONDS - used))
        sims = max(100, round(root.explore_count / used * (SECONDS + owed)))
        return root.best_child().action

    return choose


def duel(game, makers, games):
    """The first maker's points, and each one's CPU a move. An opening is played from both sides."""
    points, spent = [], ([], [])
    for number in range(games):
        match, side = two_plies(game, random.Random(number // 2)), number % 2
        players = [make(2 * number + n) for n, make in enumerate(makers)]
        while not match.outcome:
            mover, began = match.turn ^ side, time.process_time()
            match.play(players[mover](match))
            spent[mover].append(time.process_time() - began)
        points.append({side: 1, None: 0.5}.get(match.outcome.winner, 0))
    ours, theirs = (1000 * sum(times) / len(times) for times in spent)
    return f"{summary(points)}; {ours:.0f} and {theirs:.0f} ms a move"


def two_plies(game, chance):
    match = Match(game)
    for _ in range(2):
        match.play(chance.choice(game.moves_to_search(match.state)))
    return match


def against_bot(name, games):
    game, peer = game_of(name), pyspiel.load_game(PEERS[name])
    load_agent("master", game)  # Any kernels load before the clock starts.
    makers = [partial(master, game), partial(mcts_bot, peer)]
    print(f"{name}, master v MCTSBot: {duel(game, makers, games)}", flush=True)


def speed(sims):
    for name, spec in PEERS.items():
        game, peer = game_of(name), pyspiel.load_game(spec)
        began = time.process_time()
        ours = load_agent(f"mcts:sims={sims}", game, 1).think(game.start()).nodes
        middle = time.process_time()
        theirs = bot(peer, 1, sims).mcts_search(peer.new_initial_state()).explore_count
        ours, theirs = ours / (middle - began), theirs / (time.process_time() - middle)
        print(f"{name}: {ours:,.0f}, MCTSBot {theirs:,.0f}; {theirs / ours:.1f}x slower")


if __name__ == "__main__":
    parts = {"speed": speed} | {name: partial(against_bot, name) for name in PEERS}
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](int(sys.argv[2]) if sys.argv[2:] else 1000 if "speed" in sys.argv else 200)
