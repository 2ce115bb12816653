"""The learner's speed of self-play, and how beatable it is after training against the exploiter.

The peer is the same rule driven a move at a time through `choose` and `learn`.
The clock is CPU time.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from inarow import Player, load_game
from inarow.learning import DEFAULT_BRAIN, Brain, Rewards, beatable, train

TARGET_RATE = 50_000
TARGET_BEATABLE = 0.01
TARGET_SECONDS = 10


def move_by_move(games):
    game, brain, rng = load_game("tictactoe"), Brain(), Random(1)
    for _ in range(games):
        state, moves = game.start(), []
        while game.moves(state):
            moves.append(brain.choose(state, rng))
            state = game.play(state, moves[-1])
        brain.learn(moves, list(Player), Rewards())


def rate(run, games):
    began = time.process_time()
    run(games)
    return games / (time.process_time() - began)


def command(seed):
    """The CPU seconds of the whole command, and how beatable it leaves each learner."""
    from inarow_saves import Store
    from inarow_saves.brains import load_brain

    arguments = f"-m inarow_tui train --against exploiter --games 20000 --seed {seed}".split()
    with tempfile.TemporaryDirectory() as home:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        env = {**os.environ, "INAROW_HOME": home}
        subprocess.run([sys.executable, *arguments], env=env, check=True, capture_output=True)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        with Store(Path(home)) as store:
            brain = load_brain(store, DEFAULT_BRAIN)
    return seconds, [beatable(brain, side) for side in Player]


def main():
    ours = rate(lambda games: train(Brain(), games, "self", Rewards(), 1), 100_000)
    peer = rate(move_by_move, 5_000)
    print(f"self-play: {ours:,.0f} games/s (target {TARGET_RATE:,}), {ours / peer:.1f}x the peer")
    met = ours >= TARGET_RATE
    for seed in range(1, 6):
        seconds, chances = command(seed)
        print(f"seed {seed}: {seconds:.1f} s, beatable {chances[0]:.2%} and {chances[1]:.2%}")
        met = met and seconds < TARGET_SECONDS and max(chances) < TARGET_BEATABLE
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
