"""Gomoku's puzzles: wins by fours, wins by threes and fours, and defences."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from inarow import Limits, Match
from inarow.agent import OutOfBudgetError
from inarow.coach.analyst import analyst
from inarow.coach.general import coach_for
from inarow.coach.puzzles import Goal, Puzzle
from inarow.coach.remark import Motif
from inarow.games.gomoku import Gomoku
from inarow.games.gomoku.kernels.agents import Searcher, Solver
from inarow.games.gomoku.kernels.board import cell_at, move_at
from inarow.games.gomoku.kernels.forcing import Forcing
from inarow.games.gomoku.kernels.shapes import MAKES_THREE, WINS_IN_TWO
from tools.gomoku_values.selfplay import opening
from tools.puzzles.labels import puzzle_id

LONGEST_THREAT = 9
"""Plies. In a defence, every wrong move allows a win by threats within so many."""
_GAMES_IN_A_BATCH = 200
_PLAYERS_NODES = (300, 1000, 3000)
_LONGEST_VCF, _LONGEST_VCT, _MAX_STONES = 29, 11, 90
_RARE = 15
"""Plies. A win by fours that is so long is taken wherever it turns up."""
_VCFS, _VCTS = 0.42, 0.28
"""The shares of the games that are searched for each. The rest are searched for a defence."""
_NODES = 40_000
"""For one question. The coach has more, so it finds whatever the miner does."""
_SOUND_NODES, _LEAST_PERCENT = 100_000, 30
_WEAK_NODES = (1, 30, 100, 300, 1000, 3000)
_BASE, _PER_STONE, _PER_MOVE, _PER_THREE, _ALL_MISS = 450, 3, 120, 150, 500


def mine_batch(game: Gomoku, seed: int, number: int) -> Iterator[Puzzle]:
    """The same arguments give the same puzzles, at most one from a game."""
    chance = random.Random(f"{game.spec} {seed} {number}")
    miner = _Miner(game)
    for _ in range(_GAMES_IN_A_BATCH):
        match = _play_game(game, chance)
        starts = [match.cut(ply) for ply in range(8, min(len(match.moves), _MAX_STONES))]
        chance.shuffle(starts)
        if puzzle := next(miner.puzzles(starts, chance), None):
            yield puzzle


def _play_game(game: Gomoku, chance: random.Random) -> Match:
    """From an even opening, between searches that are equally short."""
    solver, limits = Solver(game, 0), Limits(nodes=chance.choice(_PLAYERS_NODES))
    match = opening(solver, chance, 500)
    while not match.outcome and len(match.moves) < _MAX_STONES:
        match.play(solver.think(match.state, limits, every_move=False).move)
    return match


def _after(match: Match, move: int) -> Match:
    match = match.copy()
    match.play(move)
    return match


class _Miner:
    def __init__(self, game: Gomoku) -> None:
        self.game, self.coach = game, coach_for(game)
        self._searcher, self._freestyle = Searcher(game), Searcher(Gomoku())

    def _forcing(self, match: Match) -> Forcing:
        return self._searcher.forcing(match.state, _NODES)

    def puzzles(self, starts: list[Match], chance: random.Random) -> Iterator[Puzzle]:
        """Short wins are the commonest, so a game is asked for a length, or the nearest to it."""
        # Most long wins by fours come after a careless three of the opponent's.
        loaded = [start for start in starts if self._length(start, _LONGEST_VCF, False, True)]
        careless = [after for start in loaded for after in self._after_threes(start)]
        fours = [(self._length(start, _LONGEST_VCF, False), start) for start in starts + careless]
        yield from self._wins([pair for pair in fours if pair[0] >= _RARE], _LONGEST_VCF, False)
        kind = chance.random()
        if kind < _VCFS:
            yield from self._wins(fours, chance.randrange(3, _RARE, 2), False)
        elif kind < _VCFS + _VCTS or self.game.rule == "renju":
            threes = [(self._length(start, _LONGEST_VCT, True), start) for start in starts]
            yield from self._wins(threes, chance.randrange(5, _LONGEST_VCT + 1, 2), True)
        else:
            others = (after for start in starts for after in self._after_threes(start))
            yield from filter(None, map(self._save, chain(starts, others)))

    def _wins(self, found: list[tuple[int, Match]], wanted: int, threes: bool) -> Iterator[Puzzle]:
        for plies, start in sorted(found, key=lambda pair: abs(pair[0] - wanted)):
            with suppress(OutOfBudgetError):
                if plies > 1 and (puzzle := self._win(start, plies, threes)):
                    yield puzzle

    def _after_threes(self, match: Match) -> Iterator[Match]:
        """The positions if the side to move has no threat to meet, and makes an open three."""
        threats = self._forcing(match).board["threats"].reshape(2, -1)
        if threats.max() < WINS_IN_TWO:
            for cell in np.flatnonzero(threats[match.turn] == MAKES_THREE).tolist():
                yield _after(match, move_at(self.game.size, cell))

    def _length(self, start: Match, most: int, threes: bool, passing: bool = False) -> int:
        """That of the shortest win by threats for the side to move, or the other; else 0."""
        with suppress(OutOfBudgetError):
            forcing, attacker = self._forcing(start), int(start.turn) ^ passing
            if threes or forcing.wins(attacker, most, threes):
                return forcing.length(attacker, most, threes)
        return 0

    def _win(self, start: Match, plies: int, threes: bool) -> Puzzle | None:
        game, attacker, forcing = self.game, int(start.turn), self._forcing(start)
        if game.five_points(start.state, start.turn.other):
            return None  # The first move would be a block that anyone sees.
        if forcing.wins(attacker, plies, False) if threes else forcing.length(attacker, plies - 2):
            return None
        line = [move_at(game.size, cell) for cell in forcing.line(attacker, plies, threes)]
        themes = self.coach.motifs(start.state, line)
        if game.rule == "renju":
            if not self._foul_matters(start, plies):
                return None
            themes = [*themes, Motif.FOUL] if attacker == 0 else themes
            if attacker == 1 and Motif.FORBIDDEN_BLOCK not in themes:
                return None
        if not themes or (threes and Motif.VCT not in themes):
            return None
        return self._puzzle(start, Goal.WIN, line, themes, plies)

    def _foul_matters(self, start: Match, plies: int) -> bool:
        """Whether, with no forbidden points, Black would win sooner or White later."""
        free = self._freestyle.forcing(start.state, _NODES).length(int(start.turn), plies)
        if start.turn:
            return not free
        return 0 < free < plies and bool(self.game.forbidden_points(start.state))

    def _save(self, start: Match) -> Puzzle | None:
        game, attacker = self.game, int(start.turn.other)
        if not self._length(start, LONGEST_THREAT, True, passing=True) > 1:
            return None
        if game.five_points(start.state, start.turn.other):
            return None
        if self._length(start, _LONGEST_VCT, True):
            return None
        lengths: dict[int, int] = {}
        threats = self._forcing(start).board["threats"].reshape(2, -1).max(0).tolist()
        for move in sorted(game.moves(start.state), key=lambda m: -threats[cell_at(game.size, m)]):
            lengths[move] = self._length(_after(start, move), LONGEST_THREAT, True)
            if list(lengths.values()).count(0) > 1:
                return None
        right, wrong = min(lengths, key=lengths.__getitem__), max(lengths, key=lengths.__getitem__)
        if lengths[right] or lengths[wrong] < 5:
            return None
        held = analyst(game, 0).think(_after(start, right).state, Limits(nodes=_SOUND_NODES)).score
        if held is None or 100 - held.percent < _LEAST_PERCENT:
            return None
        lost = _after(start, wrong)
        with suppress(OutOfBudgetError):
            cells = self._forcing(lost).line(attacker, lengths[wrong], True)
            line = [move_at(game.size, cell) for cell in cells]
            if themes := self.coach.motifs(lost.state, line):
                return self._puzzle(start, Goal.SAVE, [right], themes, lengths[wrong])
        return None

    def _puzzle(
        self, start: Match, goal: Goal, line: list[int], themes: list[Motif], plies: int
    ) -> Puzzle:
        solution, turns = tuple(map(self.game.format_move, line)), (len(line) + 1) // 2
        rating = self._rate(start, line[0], plies, Motif.VCT in themes or goal is Goal.SAVE)
        facts = goal, tuple(themes), start.position, solution, ((),) * turns
        return Puzzle(self.game.spec, puzzle_id(start), rating, *facts)

    def _rate(self, start: Match, move: int, plies: int, threes: bool) -> int:
        """By how far one must see, how full the board is, and which short searches go wrong."""
        searches = (Solver(self.game, 0) for _ in _WEAK_NODES)
        missed = sum(
            search.think(start.state, Limits(nodes=nodes), every_move=False).move != move
            for search, nodes in zip(searches, _WEAK_NODES, strict=True)
        )
        looks = _PER_STONE * len(start.moves) + _PER_MOVE * (plies // 2 - 1) + _PER_THREE * threes
        return round(_BASE + looks + _ALL_MISS * missed / len(_WEAK_NODES))
