import itertools

import pytest

from inarow import ConformanceError, Player, check_game, game_names, load_game
from tests.core.toys import Endless, Maze, Nim


@pytest.mark.parametrize("spec", [*game_names(), "ultimate:tiebreak=boards"])
def test_every_shipped_game_conforms(spec):
    game = load_game(spec)
    # Every move of every position is checked, so one game on a large board is thousands of them.
    is_large = len(game.moves(game.start())) > 50
    assert check_game(game, games=1 if is_large else 5) is None


@pytest.mark.parametrize("game", [Nim(), Maze(1), Endless()])
def test_bare_and_endless_games_conform(game):
    assert check_game(game, games=2) is None


class Pile:
    def __init__(self):
        self.sticks = 10

    def __eq__(self, other):
        return self.sticks == other.sticks

    def __hash__(self):
        return 0

    def __getitem__(self, index):
        return (self.sticks, Player.FIRST)[index]

    def take(self, sticks):
        self.sticks -= sticks
        return self


TICKS = itertools.count()


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        ({"start": lambda _: [10, Player.FIRST]}, r"state must be hashable.*\(at the start\)"),
        ({"start": lambda _, f=lambda: 0: (10, Player.FIRST, f)}, "survive pickling"),
        ({"start": lambda _: Pile(), "play": lambda _, s, m: s.take(m)}, "changed in place"),
        ({"play": lambda _, s, m: (next(TICKS), s[1])}, "same state every time"),
        ({"outcome": lambda _, s: None}, r"empty exactly when the game is over \(after \d"),
        ({"outcome": lambda _, s: False}, "None or an Outcome"),
        ({"turn": lambda _, s: 2}, "must give a Player"),
        ({"moves": lambda _, s: iter([1])}, "must give a sequence"),
        ({"moves": lambda _, s: [1, 1]}, "repeat a move"),
        ({"evaluate": lambda _, s: float("nan")}, "finite"),
        ({"evaluate": lambda _, s: 1 / 0}, "raised ZeroDivisionError"),
        ({"format_move": lambda _, m: f"take {m}"}, "one word"),
        ({"format_move": lambda _, m: "take"}, "each move differently"),
        ({"parse_move": lambda _, text: 1}, "read as the move it spells"),
    ],
)
def test_a_broken_promise_is_named(faults, reason):
    with pytest.raises(ConformanceError, match=reason):
        check_game(type("Faulty", (Nim,), faults)())
