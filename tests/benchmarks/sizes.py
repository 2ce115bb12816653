"""Boards of other sizes, beside OpenSpiel and John Tromp's table.

python -m tests.benchmarks.sizes [rules] [values] [speed] [match] [levels]

rules   10,000 random games over the sizes, move by move beside OpenSpiel's rules
values  the empty board of every size of up to 42 cells in Tromp's table, with no book (CPU time)
speed   `mcts` beside MCTSBot, in simulations a CPU second
match   100 games of 9x7, `master` against MCTSBot at 0.1 s a move; it needs a quiet machine
levels  each level against the one below, 40 games at each of two sizes
"""

import itertools
import random
import sys
import time

import pyspiel

from inarow import LEVELS, Limits, Match, Outcome, load_agent, load_game
from inarow.agent import Budget

TROMP = {4: "==2=22", 5: "====11", 6: "==2122", 7: "==1=11", 8: "==212"}
"""For each height, the winner at each width from 4."""


def connect4(width, height, connect=4):
    peer = pyspiel.load_game(
        "connect_four", {"columns": width, "rows": height, "x_in_row": connect}
    )
    return load_game(f"connect4:width={width},height={height},connect={connect}"), peer


def any_size(chance):
    kind = chance.choices(["connect4", "tictactoe", "gomoku"], [10, 9, 1])[0]
    if kind == "gomoku":
        return load_game(kind), pyspiel.load_game("gomoku", {"size": 15, "connect": 5})
    low, high = (4, 9) if kind == "connect4" else (3, 15)
    width, height = chance.randint(low, high), chance.randint(low, high)
    connect = min(chance.randint(3, max(width, height)) for _ in range(2))
    if kind == "connect4":
        return connect4(width, height, connect)
    game = load_game(f"tictactoe:width={width},height={height},connect={connect}")
    return game, pyspiel.load_game("mnk", {"m": width, "n": height, "k": connect})


def rules():
    chance, specs = random.Random(1), set()
    for _ in range(10_000):
        game, peer = any_size(chance)
        ours, theirs = game.start(), peer.new_initial_state()
        while moves := game.moves(ours):
            assert list(moves) == theirs.legal_actions(), (game.spec, theirs.history())
            assert game.turn(ours) == theirs.current_player()
            move = chance.choice(moves)
            ours = game.play(ours, move)
            theirs.apply_action(move)
        assert theirs.is_terminal(), (game.spec, theirs.history())
        assert game.outcome(ours) == Outcome({1: 0, -1: 1, 0: None}[theirs.returns()[0]])
        specs.add(game.spec)
    print(f"10,000 games agree, over {len(specs):,} sets of rules")
    return True


def values():
    right = []
    for height, row in TROMP.items():
        for width, published in enumerate(row, 4):
            if width * height <= 42:
                game, _ = connect4(width, height)
                solver, began = load_agent("solver:book=off", game), time.process_time()
                (score,) = solver.exact(game.start(), Budget(Limits()), False).values()
                value, seconds = "=12"[int(score.value)], time.process_time() - began
                right.append(value == published)
                print(f"{width}x{height}: {value} (Tromp: {published}), {score}, {seconds:.2f} s")
    return all(right)


def bot(peer, seed, sims=10**8, seconds=-1.0):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(
        peer, evaluator, 1.4, sims, 1000, True, seed, False, max_wall_clock_time=seconds
    )


def speed(sims=50_000):
    ratios = []
    for size in ((7, 6), (9, 7), (9, 9)):
        game, peer = connect4(*size)
        agent, began = load_agent(f"mcts:sims={sims}", game, 1), time.process_time()
        ours = agent.think(game.start()).nodes / (time.process_time() - began)
        began = time.process_time()
        root = bot(peer, 1, sims).mcts_search(peer.new_initial_state())
        theirs = root.explore_count / (time.process_time() - began)
        ratios.append(ours / theirs)
        print(f"{game.title}: {ours:,.0f}, MCTSBot {theirs:,.0f}; {ratios[-1]:.1f}x (target 3x)")
    return min(ratios) >= 3


def share(game, player, rival, games):
    """The player's share of the points. Each opening of two plies is played from both sides."""
    chance, points = random.Random(1), 0
    for _ in range(games // 2):
        opening = " ".join(str(chance.randint(1, game.width)) for _ in range(2))
        for side in (0, 1):
            played = Match(game, opening)
            while not played.outcome:
                played.play((player if played.turn == side else rival)(played))
            points += {side: 1, None: 0.5}.get(played.outcome.winner, 0)
    return points / games


def mover(spec, game):
    agent = load_agent(spec, game, 1)
    return lambda played: agent.think(played.state).move


def match(games=100):
    game, peer = connect4(9, 7)
    rival = bot(peer, 1, seconds=0.1)

    def reply(played):
        state = peer.new_initial_state()
        for move in played.moves:
            state.apply_action(move)
        return rival.step(state)

    score = share(game, mover("master:time=0.1", game), reply, games)
    print(f"master against MCTSBot, {games} games of 9x7: {score:.0%} (target 85%)")
    return score >= 0.85


def levels(games=40):
    scores = []
    for size in ((6, 5), (9, 7)):
        game, _ = connect4(*size)
        specs = [*LEVELS[:-1], "master:time=0.2"]
        for lower, upper in itertools.pairwise(specs):
            scores.append(share(game, mover(upper, game), mover(lower, game), games))
            print(f"{game.title}: {upper} against {lower}: {scores[-1]:.0%}", flush=True)
    return min(scores) > 0.5


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rules, values, speed, match, levels)}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    held = [parts[name]() for name in chosen]
    sys.exit(not all(held))
