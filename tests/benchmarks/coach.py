"""Whether reviews of games between the levels teach, and whether all that they say is true.

Arguments: a game, such as `gomoku:rule=renju`, the number of games (200), and the first seed (0).
Connect Four is held to BitBully. Times are CPU time.
The status is 1 if a target is missed.
"""

import random
import statistics
import sys
import time
from collections import Counter

from inarow import LEVELS, Match, Motif, load_agent, load_game, review_game
from inarow_tui.cli.analyze import review_json
from tests.core.coach.claims import gomoku, rows, ultimate

SECONDS = {"connect4": 1, "ultimate": 6, "gomoku": 4}
"""For the slowest review; in Gomoku, for 40 moves."""
TAUGHT = {"connect4": 90, "ultimate": 70, "gomoku": 90}
UNTELLING = dict.fromkeys(SECONDS, (None, Motif.OPENING))
UNTELLING["gomoku"] = (None, Motif.FORK, Motif.MISSED_BLOCK, Motif.MISSED_WIN)
"""In Gomoku only the game's own motifs count."""
MASTER = "master:time=0.1"
SHORT_LOSS, PUT_OFF = 8, 12
"""Plies."""


def played(game, seed):
    chance, match = random.Random(seed), Match(game)
    players = [chance.choice([*LEVELS[:-1], MASTER]) for _ in range(2)]
    agents = [load_agent(player, game, chance.getrandbits(32)) for player in players]
    while not match.outcome:
        match.play(agents[match.turn].think(match.state).move)
    return match


def walks_in(match, solve):
    """The plies that, by the solver, lose within four moves when they need not have."""
    boards = rows.Board((7, 6, 4), gravity=True).along(match.notation)
    for ply, board in enumerate(boards[:-1], 1):
        after = boards[ply]
        if after.won or not after.playable:
            continue
        (result, plies), (best, best_plies) = solve(after, True), solve(board, True)
        if result == 1 and plies < SHORT_LOSS and (best >= 0 or best_plies > plies + PUT_OFF):
            yield ply


def share(label, hits, target):
    percent = 100 * sum(hits) / len(hits)
    print(f"{label}: {sum(hits)} of {len(hits)}, {percent:.1f}% (target {target}%)")
    return percent >= target


def measure(name, games, first):
    game, solve = load_game(name), rows.bitbully_solver() if name == "connect4" else None
    review_game(played(game, first - 1))
    times, marked, taught, motifs, faults, plies = [], [], [], Counter(), 0, 0
    for seed in range(first, first + games):
        match = played(game, seed)
        began = time.process_time()
        review = review_game(match)
        shown = review_json(review)
        times.append(time.process_time() - began)
        plies += len(match.moves)

        checker = gomoku if game.name == "gomoku" else ultimate
        for text, fault in (
            rows.faults(game, shown, solve) if solve else checker.faults(review, shown)
        ):
            print(f"{match.position}\n  {text}\n  {fault}", flush=True)
            faults += 1
        motifs.update(str(judged.motif) for judged in review.judgements if judged.advice)
        if solve:
            marked += [
                bool(j.verdict.bad and j.motif)
                for j in map(review.judgement, walks_in(match, solve))
            ]
        if (winner := match.outcome.winner) is not None:
            lessons = [j for j in map(review.judgement, review.lessons) if j.side != winner]
            taught.append(any(j.motif not in UNTELLING[game.name] for j in lessons))

    print(f"{name}, {games} games: {faults} false or unchecked in {motifs.total()} remarks")
    print(", ".join(f"{motif} {count}" for motif, count in motifs.most_common()))
    median, forty, target = statistics.median(times), 40 * sum(times) / plies, SECONDS[game.name]
    print(f"a review: {median:.2f} s (median), {max(times):.2f} s (at most), {forty:.2f} s for 40")
    met = [not faults, (forty if game.name == "gomoku" else max(times)) < target]
    met.append(share("losers with a lesson that has a telling motif", taught, TAUGHT[game.name]))
    if marked:
        met.append(share("walks into a short loss that are marked, with a motif", marked, 95))
    return all(met)


if __name__ == "__main__":
    games, first = map(int, [*sys.argv[2:], *["200", "0"][len(sys.argv) - 2 :]])
    sys.exit(not measure(sys.argv[1], games, first))
