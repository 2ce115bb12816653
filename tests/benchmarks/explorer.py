"""The explorer with 100,000 different games stored: counting them, and then answering.

python -m tests.benchmarks.explorer [GAME] [--games N]
"""

import argparse
import random
import statistics
import tempfile
import time

import inarow
from inarow_saves import Record, Seat, Store, import_games
from inarow_saves.explorer import Explorer


def cpu_ms(job, *arguments):
    began = time.process_time()
    job(*arguments)
    return 1000 * (time.process_time() - began)


def records(game, count):
    chance = random.Random(1)
    for number in range(count):
        state, moves = game.start(), []
        while legal := game.moves(state):
            moves.append(chance.choice(legal))
            state = game.play(state, moves[-1])
        notation, result = tuple(map(game.format_move, moves)), str(game.outcome(state))
        yield Record(game.spec, Seat(f"Ada {number}"), Seat("Bo"), notation, result)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="connect4")
    parser.add_argument("--games", type=int, default=100_000)
    options = parser.parse_args()
    game = inarow.load_game(options.game)
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
        import_games(store, records(game, options.games))
        with store.database.transaction() as connection:  # Two in three become the owner's.
            connection.execute("UPDATE games SET imported = 0, owner = nullif(id % 3, 2)")
        before = store.database.path.stat().st_size
        explorer, steps = Explorer(store, game), []
        while explorer.share_counted() < 1:
            steps.append(cpu_ms(explorer.count_more))
        print(f"counting: {sum(steps) / 1000:.1f} s in {len(steps):,} steps", end=", ")
        print(f"median {statistics.median(steps):.1f} ms, longest {max(steps):.1f} ms")
        print(
            f"file: {before / 1e6:.0f} MB, then {store.database.path.stat().st_size / 1e6:.0f} MB"
        )

        def answer(match):
            while explorer.share_counted() < 1:
                explorer.count_more()
            return explorer.moves(match)

        matches = [record.match() for record in store.games(20)]
        answers = [cpu_ms(answer, m.cut(ply)) for m in matches for ply in range(len(m.moves))]
        print(f"an answer: median {statistics.median(answers):.1f} ms, worst {max(answers):.1f} ms")
        start = matches[0].cut(0)
        deleted = store.delete(store.games(1)[0])
        print(f"the start, after a deletion: {cpu_ms(answer, start):.1f} ms")
        store.restore(deleted)
        print(f"the start, after undoing it: {cpu_ms(answer, start):.1f} ms")
        assert sum(row.total.games for row in answer(start)) == options.games


if __name__ == "__main__":
    main()
