"""Reversi and Kalah as an author would write them: plain rules and a simple evaluation.

Moves are numbered as OpenSpiel's actions are. To play one:

    inarow play tests/benchmarks/plugins.py:Reversi
"""

from inarow import Cell, Game, Grid, Outcome

PASS = 64
STEPS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
QUARTER = [[30, -6, 3, 2], [-6, -12, -1, -1], [3, -1, 1, 0], [2, -1, 0, 0]]
WEIGHTS = [QUARTER[min(r, 7 - r)][min(c, 7 - c)] for r in range(8) for c in range(8)]


def ray(cell, down, across):
    places = ((cell // 8 + n * down, cell % 8 + n * across) for n in range(1, 8))
    return [8 * row + column for row, column in places if 0 <= row < 8 and 0 <= column < 8]


RAYS = [[cells for step in STEPS if len(cells := ray(cell, *step)) > 1] for cell in range(64)]


def flips(discs, cell, own):
    for cells in RAYS[cell]:
        if discs[cells[0]] == -own:
            for n, other in enumerate(cells):
                if discs[other] != -own:
                    if discs[other]:
                        yield from cells[:n]
                    break


def placings(discs, own):
    return (c for c in range(64) if not discs[c] and next(flips(discs, c, own), None) is not None)


def by_lead(lead):
    return Outcome(None if lead == 0 else int(lead < 0))


class Reversi(Game):
    """A state is the discs, 1 for the first player's and -1 for the second's, and the mover's."""

    evaluation_scale = 60

    def start(self):
        return tuple({27: -1, 28: 1, 35: 1, 36: -1}.get(cell, 0) for cell in range(64)), 1

    def turn(self, state):
        return int(state[1] < 0)

    def moves(self, state):
        return list(placings(*state)) or ([] if self.outcome(state) else [PASS])

    def play(self, state, move):
        discs, own = list(state[0]), state[1]
        if move != PASS:
            for cell in (move, *flips(state[0], move, own)):
                discs[cell] = own
        return tuple(discs), -own

    def outcome(self, state):
        if any(True for own in (1, -1) for _ in placings(state[0], own)):
            return None
        return by_lead(sum(state[0]))

    def evaluate(self, state):
        """Corners are good, the cells beside an empty one are bad, and so is having few moves."""
        discs = state[0]
        lead = sum(weight * disc for weight, disc in zip(WEIGHTS, discs, strict=True))
        for corner in (0, 7, 56, 63):
            if discs[corner]:
                lead -= sum(WEIGHTS[cells[0]] * discs[cells[0]] for cells in RAYS[corner])
        return lead + 2 * (len([*placings(discs, 1)]) - len([*placings(discs, -1)]))

    def format_move(self, move):
        return "pass" if move == PASS else self.format_cell(move % 8, 7 - move // 8)

    def grid(self, state):
        owners = [{1: 0, -1: 1}.get(disc) for disc in state[0]]
        rows = ([Cell(owners[n], move=n) for n in range(8 * r, 8 * r + 8)] for r in range(8))
        return Grid(rows, coordinates=True)


HOUSES, STORES = (range(1, 7), range(8, 14)), (7, 0)


class Kalah(Game):
    """A state is the seeds in each pit, in the order of sowing, and the side to move."""

    evaluation_scale = 8

    def start(self):
        return (0, *[4] * 6) * 2, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        pits, side = state
        return [] if self.outcome(state) else [house for house in HOUSES[side] if pits[house]]

    def play(self, state, move):
        pits, side = list(state[0]), state[1]
        seeds, pits[move], pit = pits[move], 0, move
        while seeds:
            pit = (pit + 1) % 14
            if pit != STORES[1 - side]:
                pits[pit] += 1
                seeds -= 1
        if pit in HOUSES[side] and pits[pit] == 1 and pits[14 - pit]:
            pits[STORES[side]] += 1 + pits[14 - pit]
            pits[pit] = pits[14 - pit] = 0
        return tuple(pits), side if pit == STORES[side] else 1 - side

    def outcome(self, state):
        pits = state[0]
        return None if any(pits[1:7]) and any(pits[8:]) else by_lead(2 * sum(pits[1:8]) - 48)

    def evaluate(self, state):
        """Seeds in a store are safe, and those on a side's own half may yet be its."""
        pits = state[0]
        return pits[7] - pits[0] + (sum(pits[1:7]) - sum(pits[8:])) / 4

    def describe(self, state):
        pits = [f"{seeds:3}" for seeds in state[0]]
        return "\n".join(["".join([pits[0], *pits[:7:-1]]), "".join(["   ", *pits[1:8]])])
