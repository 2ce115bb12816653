"""Checks the `facts` of the lessons' data. docs/internals/authoring.md lists their forms."""

import re
from functools import cache

from inarow import Match, Player, load_game
from inarow.agent import Budget, Limits
from inarow.coach.analyst import analyst
from inarow.coach.exact import solve
from inarow.coach.hints import threats
from inarow.games.square import PLACE_NUMBERS
from inarow.games.ultimate import big_board
from inarow_tui.boards import cell_of


@cache
def _analyst(name):
    return analyst(load_game(name))


@cache
def _scores(name, position):
    match = Match(load_game(name), position)
    if name == "tictactoe":
        return solve(match).scores
    return _analyst(name).exact(match.state, Budget(Limits()), every_move=True)


def scores(match):
    """Every move's proven score."""
    found = _scores(match.game.name, match.position)
    assert set(found) == set(match.game.moves(match.state))
    return found


def winner(match):
    """With perfect play. None for a draw."""
    if match.outcome:
        return match.outcome.winner
    return {1: match.turn, 0: None, -1: match.turn.other}[max(scores(match).values()).value]


def after(match, *moves):
    match = match.copy()
    for move in moves:
        match.play(move)
    return match


def holds(fact, start, move=None, line=()):
    """Whether a fact is true of a step's position, or of an answer to `move` there."""
    when, _, claim = fact.rpartition(": ")
    match = start if move is None or when == "before" else after(start, move)
    match = after(match, *(line if when == "end" else when.split()[1:]))
    if claim.startswith("it "):
        claim = cell_of(start.game, start.state, move) + claim.removeprefix("it")
    board = Board(match)
    for pattern, check in FORMS.items():
        if found := re.fullmatch(pattern, claim):
            return check(board, *found.groups())
    raise AssertionError(f"no such form of fact: {fact}")


class Board:
    def __init__(self, match):
        self.match, self.game, self.state = match, match.game, match.state
        rows = self.game.format_board(self.state).partition(":")[0].split("/")[::-1]
        self.places, self.marks = {}, {}
        for row, marks in enumerate(rows):
            for column, mark in enumerate(marks):
                name = self.game.format_cell(column, row)
                self.places[name], self.marks[name] = (column, row), mark
        self.playable = {cell_of(self.game, self.state, m): m for m in self.game.moves(self.state)}

    def side(self, name):
        return Player(self.game.sides.index(name))

    def threats(self, side):
        return {t.cell for t in threats(self.game, self.state) if t.side == self.side(side)}

    def lines(self, cell):
        return len(self.game.geometry.lines_through[self.places[cell]])

    def best(self):
        found = scores(self.match)
        return {c for c, m in self.playable.items() if found[m].value == max(found.values()).value}

    def is_fork(self, cell, side):
        place, own = self.places[cell], "xo"[self.side(side)]
        lines = self.game.geometry.lines_through[place]
        marks = (sorted(self.marks[self.game.format_cell(*p)] for p in line) for line in lines)
        return cell in self.playable and list(marks).count([".", ".", own]) >= 2


def each(check):
    """For a form whose first group lists cells or grids."""
    return lambda board, names, *more: all(check(board, name, *more) for name in names.split())


def each_of_side(check):
    return lambda board, side, names: all(check(board, side, name) for name in names.split())


def _needs(board, side, grid):
    deciding = big_board.deciding_grids(board.game, board.state, board.side(side))
    return PLACE_NUMBERS[grid] in deciding


_ARE = "(.+) (?:is|are)"
FORMS = {
    r"(\w+) has (.+)": each_of_side(lambda b, side, cell: b.marks[cell] == "xo"[b.side(side)]),
    r"(\w+) threatens nothing": lambda b, side: not b.threats(side),
    r"(\w+) threatens (.+)": each_of_side(lambda b, side, cell: cell in b.threats(side)),
    r"(\w+) must play (.+)": lambda b, side, cell: (
        b.match.turn == b.side(side) and list(b.playable) == [cell]
    ),
    r"(\w+) wins": lambda b, side: b.match.outcome and winner(b.match) == b.side(side),
    r"(\w+) forces a win": lambda b, side: winner(b.match) == b.side(side),
    "best play draws": lambda b: winner(b.match) is None,
    f"{_ARE} the best moves": lambda b, cells: set(cells.split()) == b.best(),
    f"{_ARE} empty": each(lambda b, cell: b.marks[cell] == "."),
    f"{_ARE} playable": each(lambda b, cell: cell in b.playable),
    f"{_ARE} odd": each(lambda b, cell: int(cell[1]) % 2 == 1),
    f"{_ARE} even": each(lambda b, cell: int(cell[1]) % 2 == 0),
    rf"{_ARE} on (\d+) lines": each(lambda b, cell, count: b.lines(cell) == int(count)),
    rf"{_ARE} (?:a fork|forks) for (\w+)": each(Board.is_fork),
    r"(\w+) owns (.+)": each_of_side(
        lambda b, side, grid: b.game.grid_owner(b.state, PLACE_NUMBERS[grid]) == b.side(side)
    ),
    r"(\w+) needs (.+)": each_of_side(_needs),
    f"{_ARE} closed": each(lambda b, grid: b.game.is_closed(b.state, PLACE_NUMBERS[grid])),
    f"{_ARE} open": each(lambda b, grid: not b.game.is_closed(b.state, PLACE_NUMBERS[grid])),
    f"{_ARE} dead": each(lambda b, grid: big_board.is_dead(b.game, b.state, PLACE_NUMBERS[grid])),
    "play is in (.+)": lambda b, grid: b.game.open_grids(b.state) == (PLACE_NUMBERS[grid],),
    "the choice is free": lambda b: big_board.is_free_choice(b.game, b.state),
}
