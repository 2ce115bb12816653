"""A review apart from its screen: filling it in, its summary, and its key moments."""

from collections.abc import Sequence
from dataclasses import replace

from inarow import Match, Thought
from inarow.coach.judgement import Judgement
from inarow.coach.openings import OPENING_GAMES, Opening, departure
from inarow.engine.client import Engine
from inarow.game import Move, State
from inarow_saves import Record, Store
from inarow_saves.openings import add_opening
from inarow_saves.reviews import load_review, save_review, story_of
from inarow_saves.tree import Node
from inarow_tui.controller import Timer
from inarow_tui.study.analysis import fill_in, key_moments_of, own_sides
from inarow_tui.study.lines import LinesController

AUTOPLAY_PAUSE = 1.2


class ReviewController(LinesController):
    """One game under review. It opens on the summary, which stands at the last move."""

    def __init__(
        self, record: Record, store: Store, engine: Engine, timer: Timer | None = None
    ) -> None:
        stored_and_own = record.id is not None and record.owner is not None
        if stored_and_own and not (record.finished or record.assisted):
            # It can still be played on.
            record = store.save(replace(record, assisted=True, rated=False))
        super().__init__(record, store, engine, timer)
        self.review = load_review(store, record)
        self.deep = self.review.deep
        pending = set(self.review.pending())
        self._was_whole = pending <= self.review.outdated
        self.on_summary = True
        self._plies = {state: ply for ply, state in enumerate(self.match.states)}
        self._last_moment = 0
        """The ply of the key moment from which the walk goes on; 0 before the first."""

    @property
    def ready(self) -> bool:
        """Whether the review has been whole. It stays so while it is made again, or deeper."""
        return self._was_whole or not self.review.pending()

    @property
    def has_estimates(self) -> bool:
        thoughts = self.review.thoughts.values()
        return not all(score.proven for thought in thoughts for score in thought.scores.values())

    @property
    def key_moments(self) -> list[Judgement]:
        """The user's own, in the order of play. Empty until the whole game is known."""
        moments = key_moments_of(self.review, self.record) if self.ready else []
        return sorted(moments, key=lambda moment: moment.ply)

    @property
    def story(self) -> str:
        own = own_sides(self.record)
        return story_of(self.record, self.review, own[0] if len(own) == 1 else None)

    @property
    def departure(self) -> Judgement | None:
        """In a game with a repertoire, the user's first move that threw away a win or a draw."""
        if self.match.game.spec not in OPENING_GAMES or not self.ready:
            return None
        found = filter(None, (departure(self.review, side) for side in own_sides(self.record)))
        return min(found, key=lambda judged: judged.ply, default=None)

    @property
    def to_learn(self) -> Judgement | None:
        """The move whose position can be added to the openings: the departure, or one on view."""
        if self.on_summary or not self.departure:
            return self.departure
        judged = None if self.in_side_line else self.judgement
        return judged if judged and judged.score.value < judged.best_score.value else None

    def learn_opening(self) -> None:
        if judged := self.to_learn:
            before = judged.ply - 1
            add_opening(
                self.store, Opening.of(self.match.cut(before), self.review.searched[before])
            )
            self.say(f"The position before move {judged.ply} is now due in Openings.")

    def set_owner(self, record: Record) -> None:
        """Take the answer to whose game this is. Its mistakes then become puzzles."""
        self.record = replace(self.record, owner=record.owner)
        save_review(self.store, self.record, self.review)
        self.say("This game is now yours." if record.owner is not None else "It is not yours.")

    @property
    def moment_number(self) -> int:
        """The number of the key moment at whose move the review stands, from 1; or else 0."""
        if self.on_summary or self.in_side_line:
            return 0
        return self._number_of(self.node.ply)

    def thought_about(self, state: State) -> Thought | None:
        return self.review.thoughts.get(self._plies.get(state, -1)) or super().thought_about(state)

    def judgement_of(self, node: Node) -> Judgement | None:
        if self.tree.is_main(node):
            return self.review.judgement(node.ply)
        return super().judgement_of(node)

    def wants_judging(self, node: Node) -> bool:
        return not self.tree.is_main(node)

    async def analyse(self) -> None:
        if self.in_side_line:
            await super().analyse()

    def begin(self) -> None:
        self._fill_in()
        self.on_change()

    def deepen(self) -> None:
        self._was_whole = self.ready
        if self.review.deepen():
            self._fill_in()
        elif not self.in_side_line:
            self.say("Every score in this game is exact already.")
            return
        super().deepen()

    def go_to(self, node: Node, before_move: bool = False) -> None:
        self.cancel("autoplay")
        self.on_summary = False
        super().go_to(node, before_move)

    def play_back(self, start: Match, moves: Sequence[Move]) -> None:
        self.go_to(self.node, self.before_move)
        super().play_back(start, moves)

    def step(self, by: int, or_best: bool = True) -> None:
        """A step on from the summary goes to the first move."""
        if self.on_summary and by > 0:
            self.view(1)
        else:
            super().step(by, or_best)

    def show_summary(self) -> None:
        self.go_to(self.tree.end)
        self.on_summary, self._last_moment = True, 0
        self.on_change()

    def study(self, ply: int) -> None:
        """Show the choice that was made at a move: the one played, and the better one."""
        if self._number_of(ply):
            self._last_moment = ply
        self.go_to(self.tree.end.path[ply - 1], before_move=True)

    def next_key_moment(self) -> None:
        """After the last comes the summary again."""
        moments, done = self.key_moments, self._number_of(self._last_moment)
        if done < len(moments):
            self.study(moments[done].ply)
        elif moments:
            self.show_summary()
        else:
            self._say_none("key moment for you")

    def jump(self, direction: int) -> None:
        """To the next turning point in that direction, going round at the ends."""
        if points := self.review.turning_points[::direction]:
            self.study(next((p for p in points if (p - self.ply) * direction > 0), points[0]))
        else:
            self._say_none("turning point")

    def toggle_autoplay(self) -> None:
        starting = not self.is_running("autoplay")
        self.view(0 if starting and self.ply == len(self.match.moves) else self.ply)
        if starting:
            self.run("autoplay", self._autoplay())

    def _number_of(self, ply: int) -> int:
        return next((n for n, moment in enumerate(self.key_moments, 1) if moment.ply == ply), 0)

    def _say_none(self, what: str) -> None:
        if self.review.pending():
            self.say(f"No {what} so far; the engine is still at work.")
        else:
            self.say(f"This game has no {what}.")

    async def _autoplay(self) -> None:
        while self.node is not self.tree.end:
            await self.timer.sleep(AUTOPLAY_PAUSE)
            super().go_to(self.node.children[0])

    def _fill_in(self) -> None:
        def urgent() -> tuple[int, ...]:
            return () if self.on_summary else (self.ply - 1, self.ply)

        def progress() -> None:
            self.say(self.notice if self.review.pending() else "")

        work = fill_in(self.review, self.record, self.store, self.engine, progress, urgent)
        self.run("review", work)
