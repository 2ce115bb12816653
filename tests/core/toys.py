"""Small games with awkward habits, and plain minimax to judge the searches by."""

import random
from functools import cache

from inarow import Game, Outcome, Player, Score


class Nim(Game):
    """Take one to three sticks; the last stick wins. It has the five methods and no more."""

    def __init__(self, sticks=10):
        self.sticks = sticks

    def start(self):
        return self.sticks, Player.FIRST

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return range(1, min(3, state[0]) + 1)

    def play(self, state, move):
        return state[0] - move, state[1].other

    def outcome(self, state):
        return None if state[0] else Outcome(state[1].other)


class Maze(Game):
    """A random graph: sides move twice running, have one forced move, and go round in circles."""

    evaluation_scale = 10

    def __init__(self, seed, size=14):
        chance = random.Random(seed)
        self.turns = [chance.choice(list(Player)) for _ in range(size)]
        self.leads = [chance.randint(-9, 9) for _ in range(size)]
        self.doors = [chance.sample(range(size + 3), chance.randint(1, 3)) for _ in range(size)]
        self.ends = {size + n: Outcome(winner) for n, winner in enumerate([*Player, None])}

    def start(self):
        return 0

    def turn(self, state):
        return self.turns[state]

    def moves(self, state):
        return () if state in self.ends else self.doors[state]

    def play(self, state, move):
        return move

    def outcome(self, state):
        return self.ends.get(state)

    def evaluate(self, state):
        return self.leads[state]


class Endless(Nim):
    """Both sides can only pass, for ever."""

    def moves(self, state):
        return ("pass",)

    def play(self, state, move):
        return state[0], state[1].other


@cache
def minimax(game, state, move, depth):
    """The score of a move with no pruning. A draw is `proven` if its own line ends in one."""
    side, child = game.turn(state), game.play(state, move)
    if outcome := game.outcome(child):
        return {side: Score.win(1), side.other: Score.loss(1), None: Score.draw()}[outcome.winner]
    if depth == 1:
        return Score.estimate(game.evaluate(child) * (1 - 2 * side) / game.evaluation_scale)
    best = max(minimax(game, child, reply, depth - 1) for reply in game.moves(child))
    best = best if game.turn(child) == side else -best
    return Score(best.value, True, best.plies + 1) if best.is_win or best.is_loss else best


def positions(game):
    """Every position that can arise."""
    seen, waiting = {game.start()}, [game.start()]
    while waiting:
        state = waiting.pop()
        fresh = {game.play(state, move) for move in game.moves(state)} - seen
        seen |= fresh
        waiting += fresh
    return seen


def playout(game, seed):
    """Each position of a random game, with the move made in it."""
    chance, state = random.Random(seed), game.start()
    while moves := game.moves(state):
        move = chance.choice(moves)
        yield state, move
        state = game.play(state, move)
