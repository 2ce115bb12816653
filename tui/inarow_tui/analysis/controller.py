"""The analysis board apart from its screen: its lines, their scores, and the explorer."""

from dataclasses import replace
from typing import NamedTuple

from inarow import Score, Thought
from inarow.coach.verdict import best_of, line_of
from inarow.engine.client import Engine
from inarow.game import Move
from inarow_saves import Store
from inarow_saves.annotations import load_tree, save_tree
from inarow_saves.errors import NotWrittenError
from inarow_saves.explorer import Explorer, MoveResults
from inarow_saves.importing import is_empty
from inarow_saves.tree import Node
from inarow_tui.analysis.sheet import Sheet, with_moves
from inarow_tui.controller import Timer
from inarow_tui.study.lines import LinesController

BEST_LINES = 3
COUNTING_REST = 0.01
"""Seconds between two steps of the explorer's counting, in which keys are answered."""
COUNTING_DELAY = 0.2
"""The longer rest after a move, so that the counting never slows a run of keys."""
_STEPS_TO_A_REPORT = 25


class Candidate(NamedTuple):
    move: Move
    score: Score
    sequel: tuple[Move, ...]
    """Best play after the move, as far as it is known."""


class BoardController(LinesController):
    """Unless the sheet is a game, the main line grows with the moves, and can be changed too.

    Bare moves are only remembered as the board's place. With a side line or a comment, the sheet
    joins the past games, as an import does.
    """

    def __init__(
        self, sheet: Sheet, store: Store, engine: Engine, timer: Timer | None = None
    ) -> None:
        super().__init__(sheet.record, store, engine, timer)
        self.record = replace(self.record, annotations=())  # The tree holds the annotations.
        self.is_game = sheet.is_game
        self.node = self.tree.find(sheet.line) or self.tree.end
        self.line = self.node.match(self.match)
        self.changed = False
        self.store_is_full = False
        """Whether the sheet cannot be saved, because Past games is at its limit."""
        self.explored: list[MoveResults] = []
        """What the past games did after `line`, while the explorer is open."""
        self.counted = 1.0
        """The share of the past games that `explored` takes in."""
        self.cannot_count = False
        """Whether the explorer's counts could not be written to the disk."""
        self.exploring = False
        self._explorer = Explorer(store, self.match.game)

    @property
    def sheet(self) -> Sheet:
        """The sheet that would open the board again as it stands now."""
        annotations = self.tree.annotations if self.record.id is None else ()
        return Sheet(replace(self.record, annotations=annotations), self.node.line, self.is_game)

    @property
    def candidates(self) -> list[Candidate]:
        """Every move that the engine has scored, the best first."""
        if (thought := self.thought) is None:
            return []
        scores = thought.scores
        moves = sorted(scores, key=lambda move: (-scores[move].rank, move != thought.move))
        return [Candidate(move, scores[move], self._sequel(thought, move)) for move in moves]

    def _sequel(self, thought: Thought, move: Move) -> tuple[Move, ...]:
        own = line_of(thought, move)[1:]
        after = self.thought_about(self.line.game.play(self.line.state, move))
        if own or not (after and after.scores):
            return own
        return line_of(after, best_of(after)[0])

    def begin(self) -> None:
        if not self.is_game and self.record.id is None and self.tree.annotations:
            self.add_to_past_games()
        super().begin()

    def close(self) -> None:
        super().close()
        self._remember()

    def go_to(self, node: Node, before_move: bool = False) -> None:
        self.node, self.line = node, node.match(self.match)
        self._look_up()
        super().go_to(node, before_move)

    def step(self, by: int, or_best: bool = True) -> None:
        """Where any line ends, `or_best` plays the engine's move."""
        at_end = not (self.playback or self.node.children)
        if by > 0 and or_best and at_end and self.thought:
            self.play(self.thought.move)
        else:
            super().step(by, or_best)

    async def analyse(self) -> None:
        """The position and the last move first, then the best lines, and then earlier moves."""
        line, path = self.line, self.node.path
        await self.judge(path[-1:])
        for candidate in self.candidates[:BEST_LINES]:
            if not candidate.sequel:
                after = line.copy()
                after.play(candidate.move)
                await self.think(after)
        await self.judge(path)

    def rearranged(self, end: Node) -> None:
        if self.is_game:
            super().rearranged(end)

    def save(self) -> None:
        self.changed = True
        is_due = False
        if not self.is_game:
            self.tree.promote(self.tree.end)  # The main line runs on as far as there are moves.
            self.match = self.tree.end.match(self.match)
            has_new_moves = self.record.moves != self.match.notation
            self.record = with_moves(self.record, self.match)
            is_due = bool(self.tree.annotations) if self.record.id is None else has_new_moves
        self._keep(with_record=is_due)

    def add_to_past_games(self) -> None:
        """Put the sheet among the past games, where every later change is saved too."""
        self._keep(with_record=True)

    def _keep(self, with_record: bool) -> None:
        self.store_is_full = with_record and self.record.id is None and self.store.room == 0
        with self.store.backlog.batch():
            if with_record and not self.store_is_full:
                self._store_record()
            super().save()
        self.record = self.store.backlog.current(self.record)
        self._remember()

    def _store_record(self) -> None:
        if not is_empty(self.record):
            self.record = self.store.backlog.save(self.record, imported=True)
        elif self.record.id is not None:
            # Every move has been deleted, unless another window has written in the game.
            save_tree(self.store, self.record, self.tree)
            if not load_tree(self.store, self.record).root.children:
                self.store.remove(self.record)
            self.record = replace(self.record, id=None, revision=0)

    def _remember(self) -> None:
        if not self.is_game:
            self.sheet.remember(self.store)

    def explore(self, is_open: bool) -> None:
        """Open or shut the explorer. Games are counted for it only while it is open."""
        self.exploring, self.cannot_count = is_open, False
        self._look_up()

    def _look_up(self) -> None:
        self.cancel("counting")
        if self.exploring:
            self._read_explorer()
            if self.counted < 1 and not self.cannot_count:
                self.run("counting", self._count())

    def _read_explorer(self) -> None:
        self.counted = self._explorer.share_counted()
        self.explored = self._explorer.moves(self.line)

    async def _count(self) -> None:
        steps = 0
        try:
            while self.counted < 1:
                self._explorer.count_more()
                if steps % _STEPS_TO_A_REPORT == 0 or self._explorer.share_counted() == 1:
                    self._read_explorer()
                    self.on_change()
                await self.timer.sleep(COUNTING_REST if steps else COUNTING_DELAY)
                steps += 1
        except NotWrittenError:
            self.cannot_count = True
            self.on_change()
