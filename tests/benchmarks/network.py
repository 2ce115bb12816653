"""Ultimate's network.

speed                    positions judged a CPU second, and the vector code that was generated
match GAME [GAMES]       `master` against playout `mcts`, 0.1 s a move, over paired openings
calibration [GAMES]      predicted against real results, in fresh games of self-play

It imports the training tool, so run it with PYTHONPATH=core.
"""

import json
import re
import subprocess
import sys
import time
from collections import Counter

import numba
import numpy as np

from inarow import Limits, Match, load_agent, load_game
from inarow.kernels.ultimate import guided, network
from inarow.kernels.ultimate.guided_tree import GuidedTree
from tests.benchmarks.ladder import summary
from tests.terminal import INAROW
from tools.ultimate_net.samples import SPOILT, samples_of
from tools.ultimate_net.selfplay import self_play

GAMES = load_game("ultimate"), load_game("ultimate:tiebreak=boards")


def speed():
    state = Match(GAMES[0], "MM,MM MM,TL TL,BR").state
    tree, playouts = GuidedTree(GAMES[0]), load_agent("mcts", GAMES[0], 1)
    tree.move_to(state, 0)
    began = time.process_time()
    sims = tree.grow(200_000, False)
    seconds = time.process_time() - began
    peer = playouts.think(state, Limits(nodes=200_000)).nodes / (
        time.process_time() - began - seconds
    )
    print(f"{sims / seconds:,.0f} simulations/s, {sims / seconds / peer:.1f}x playout mcts")
    print(f"{tree.size / seconds:,.0f} positions judged/s")
    # A kernel from the cache cannot be inspected, so this one is compiled afresh.
    fresh = numba.njit(guided.simulate.signatures, _nrt=False)(guided.simulate.py_func)
    (code,) = fresh.inspect_asm().values()
    found = re.findall(r"\b(v?p(?:addw|subw|mullw|maddwd|dpwssd))\b.*%([xyz]mm)", code)
    print(dict(Counter(map(" ".join, found))))


def match(game, games=400):
    players = "master:time=0.1", "mcts:time=0.1"
    command = [*INAROW, "arena", game, *players, "--rounds", str(games), "--seed", "1", "--json"]
    (pair,) = json.loads(subprocess.check_output(command))["pairs"]
    points = [1] * pair["wins"] + [0.5] * pair["draws"] + [0] * pair["losses"]
    print(f"{game}: {pair['a']} v {pair['b']}: {summary(points)}")


def predictions(games):
    """What was predicted, and what came, in games of 1,000 simulations a move."""
    random = np.random.default_rng(2**42)  # Training draws its openings from small seeds.
    trees = [GuidedTree(game) for game in GAMES]
    for number in range(games):
        tree = trees[number % 2]
        played, seen = Match(tree.game), []
        for _ in range(random.integers(2, 9)):
            played.play(int(random.choice(tree.game.moves(played.state))))
        while not played.outcome:
            tree.move_to(played.state, 0)
            thought = tree.thought(tree.grow(1000, False))
            seen.append((played.turn, tree.estimate(played.state), thought.score))
            played.play(thought.move)
        winner = played.outcome.winner
        for side, alone, searched in seen:
            real = 50 if winner is None else 100 * (winner == side)
            guesses = 50 + 50 * alone.value, 50 + 50 * searched.value, 100 * searched.chances[1]
            yield *guesses, real, 100 * (winner is None), searched.proven, number % 2


def held_out(games):
    """The network alone on fresh games made as its last training games were."""
    samples = samples_of(self_play(network.shipped_weights(), games, 128, 10**6))
    trees = [GuidedTree(game) for game in GAMES]
    for position, _, result, _, rule in samples[samples["result"] != SPOILT].tolist():
        score = trees[rule].estimate(position)
        yield 50 + 50 * score.value, 50 + 50 * result, 100 * score.draws, 100 * (result == 0)


def compare(title, predicted, actual):
    print(title)
    for tenth in range(10):
        if (inside := np.minimum(predicted // 10, 9) == tenth).any():
            said, was = predicted[inside].mean(), actual[inside].mean()
            print(f"  {inside.sum():7,} positions: {said:5.1f} v {was:5.1f} ({said - was:+.1f})")


def calibration(games=4000):
    score, real, draws, drawn = np.array(list(held_out(int(games)))).T
    compare("held-out games: the network's score", score, real)
    compare("held-out games: its chance of a draw", draws, drawn)
    alone, searched, draws, real, drawn, proven, rule = np.array(list(predictions(int(games)))).T
    compare("stronger games: the network's score", alone, real)
    for number, game in enumerate(GAMES):
        kept = (proven == 0) & (rule == number)
        compare(f"stronger {game.spec}: the search's unproven scores", searched[kept], real[kept])
        compare(f"stronger {game.spec}: their chance of a draw", draws[kept], drawn[kept])


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["speed"]
    {"speed": speed, "match": match, "calibration": calibration}[part](*arguments)
