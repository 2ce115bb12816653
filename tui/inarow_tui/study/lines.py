"""Walking a game's tree of lines with the engine's view of each position, and playing one back."""

from collections.abc import Sequence
from dataclasses import replace

from inarow import IllegalMoveError, InarowError, Match, Review, Thought
from inarow.coach.general import coach_for
from inarow.coach.judgement import Judgement
from inarow.coach.review import judge_last, with_hindsight
from inarow.coach.verdict import best_of, line_of
from inarow.engine.client import Engine
from inarow.game import Move, State
from inarow_saves import Record, Store
from inarow_saves.annotations import load_tree, save_tree
from inarow_saves.record import Annotations
from inarow_saves.reviews import load_review
from inarow_saves.tree import GameTree, Node
from inarow_tui.controller import Controller, Timer

PAUSE = 0.7
"""Seconds before each move."""


class Playback:
    """A line played on the board, which changes no game."""

    def __init__(self, start: Match, moves: Sequence[Move]) -> None:
        self.start, self.moves = start, tuple(moves)
        self.played = 0
        self._whole = start.copy()
        for move in self.moves:
            self._whole.play(move)

    @property
    def shown(self) -> Match:
        return self._whole.cut(len(self.start.moves) + self.played)

    @property
    def numbers(self) -> dict[str, int]:
        """The cells of the moves that have been played, each with its place in the line."""
        coach, states = coach_for(self.start.game), self._whole.states[len(self.start.moves) :]
        played = enumerate(zip(states, self.moves[: self.played], strict=False), 1)
        return {cell: n for n, step in played for cell in coach.cells_of(*step)[:1]}

    def step(self, by: int) -> None:
        self.played = max(0, min(len(self.moves), self.played + by))

    async def play(self, controller: Controller) -> None:
        """Go on to the end, a move at a time."""
        while self.played < len(self.moves):
            await controller.timer.sleep(PAUSE)
            self.played += 1
            controller.on_change()


class LinesController(Controller):
    """Stands at `node`, to which the moves of `line` lead.

    The main line is the record's game, which nothing here changes. Side lines and comments are
    saved as they are made. A screen on which the main line may change overrides `rearranged`.
    """

    def __init__(
        self, record: Record, store: Store, engine: Engine, timer: Timer | None = None
    ) -> None:
        super().__init__(timer)
        self.record, self.match = record, record.match()
        self.tree = load_tree(store, record)
        self.node, self.line = self.tree.end, self.match
        self.before_move = False
        """Whether the board shows the choice that led to `node`, and not its outcome."""
        self.playback: Playback | None = None
        self.deep = False
        self.store, self.engine = store, engine
        self._thoughts: dict[State, Thought] = {}
        self._reviewed: dict[State, Thought] = {}
        """What the game's review knows, which a search of one position may not find again."""
        self._judged: dict[Node, Judgement | None] = {}
        self._deleted: tuple[tuple[str, ...], Annotations, tuple[str, ...]] | None = None
        """The main line, the annotations and the place from before the last change, a deletion."""

    @property
    def shown(self) -> Match:
        """The position on the board."""
        return self.playback.shown if self.playback else self.position

    @property
    def position(self) -> Match:
        """The position that is studied, which a playback covers for a while."""
        return self.line.cut(-1) if self.before_move else self.line

    @property
    def annotated_record(self) -> Record:
        """The game with its side lines and comments as they stand."""
        return replace(self.record, annotations=self.tree.annotations)

    @property
    def in_side_line(self) -> bool:
        return not self.tree.is_main(self.node)

    @property
    def ply(self) -> int:
        """The moves of the game itself that lead here."""
        main = set(self.tree.end.path)
        return sum(node in main for node in self.node.path)

    @property
    def thought(self) -> Thought | None:
        """The engine's view of the position after `node`, once it is known."""
        return self.thought_about(self.line.state)

    @property
    def judgement(self) -> Judgement | None:
        """The verdict on the move of `node`, once it is known."""
        return self.judgement_of(self.node)

    @property
    def can_undo(self) -> bool:
        return self._deleted is not None

    def thought_about(self, state: State) -> Thought | None:
        return self._thoughts.get(state)

    def judgement_of(self, node: Node) -> Judgement | None:
        return self._judged.get(node)

    def learn(self, review: Review) -> None:
        """Take over the thoughts of this game's review."""
        known = {
            review.states[ply]: thought
            for ply, thought in review.thoughts.items()
            if thought.scores.keys() == review.searched[ply].scores.keys()
        }
        self._reviewed |= known
        if review.deep or not self.deep:
            self._thoughts |= known
        self._judged.clear()

    def begin(self) -> None:
        if self.record.id is not None and not self._reviewed:
            self.learn(load_review(self.store, self.record))
        self.go_to(self.node)

    def failed(self, error: InarowError) -> None:
        self.say(f"No analysis: {error}.")

    def go_to(self, node: Node, before_move: bool = False) -> None:
        self.cancel("playback")
        self.node, self.line = node, node.match(self.match)
        self.before_move, self.playback = before_move, None
        self.run("analysis", self.analyse())
        self.say("")

    def view(self, ply: int) -> None:
        """Show the game itself after `ply` moves."""
        nodes = [self.tree.root, *self.tree.end.path]
        self.go_to(nodes[max(0, min(len(nodes) - 1, ply))])

    def step(self, by: int, or_best: bool = True) -> None:
        """A move back or on. Where a side line ends, `or_best` plays the engine's move."""
        if self.playback:
            self.cancel("playback")
            self.playback.step(by)
            self.say("")
        elif by < 0:
            self.go_to(self.node.parent or self.node)
        elif self.before_move:
            self.go_to(self.node)
        elif self.node.children:
            self.go_to(self.node.children[0])
        elif or_best and self.thought and self.in_side_line:
            self.play(self.thought.move)

    def alternatives(self) -> list[Node]:
        """The moves that were tried where the line that is shown last branched."""
        for node in reversed(self.node.path):
            if node.parent and len(node.parent.children) > 1:
                return node.parent.children
            if self.tree.is_main(node):
                break
        return []

    def switch_line(self, by: int) -> None:
        """To the next of the `alternatives` in that direction, going round at the ends."""
        if others := self.alternatives():
            path = self.node.path
            here = next(number for number, node in enumerate(others) if node in path)
            self.go_to(others[(here + by) % len(others)])

    def play(self, move: Move) -> bool:
        """Try a move in the position on the board, or say why not."""
        line = self.shown.copy()
        try:
            line.play(move)
        except IllegalMoveError as error:
            self.say(f"Not there: {error}.")
            return False
        is_new = self.tree.find(line.notation) is None
        node = self.tree.add(self.tree.root, *line.notation)
        if is_new:
            self.save()
        self.go_to(node)
        return True

    def play_back(self, start: Match, moves: Sequence[Move]) -> None:
        """Play a line on the board. It joins the tree only if the user moves in it."""
        self.playback = Playback(start, moves)
        self.run("playback", self.playback.play(self))
        self.say("")

    def promote(self) -> None:
        """Put this line ahead of the others."""
        end = self.tree.end
        self.tree.promote(self.node)
        self.rearranged(end)
        self.save()
        self.on_change()

    def rearranged(self, end: Node) -> None:
        """A promotion has moved the main line, which ended at `end`. Here it is put back."""
        self.tree.promote(end)
        self.tree.end = end

    def delete(self) -> None:
        """Remove the move that is shown, and all that follows it. `undo` brings them back."""
        deleted = self.tree.main_line, self.tree.annotations, self.node.line
        before = self.tree.delete(self.node)
        self.save()
        self._deleted = deleted
        self.go_to(before)

    def undo(self) -> None:
        if self._deleted:
            main_line, annotations, place = self._deleted
            self.tree, saved_as = GameTree(main_line, annotations), self.tree.saved_as
            self.tree.saved_as = saved_as
            self.save()
            self.go_to(self.tree.find(place) or self.tree.end)

    def reload(self) -> None:
        """Take in what another screen or window has saved for this game."""
        tree = load_tree(self.store, self.record)
        if self.record.id is not None and tree.annotations != self.tree.annotations:
            self.tree, self._deleted = tree, None
            self.go_to(tree.find(self.node.line) or tree.end)

    def comment(self, text: str) -> None:
        self.tree.set_comment(self.node, text)
        self.save()
        self.reload()  # Another window may have commented on this move too.
        self.on_change()

    def deepen(self) -> None:
        """From now on, give the engine longer for whatever it cannot prove."""
        self.deep = True
        self._thoughts.clear()
        self._judged.clear()
        self.run("analysis", self.analyse())
        self.say("")

    async def analyse(self) -> None:
        await self.judge(self.node.path)

    async def judge(self, path: Sequence[Node]) -> None:
        """Look at the position after `node`, and then judge these moves to it, the last first."""
        line = self.line
        following = await self.think(line)
        for node in reversed(path):
            if not self.wants_judging(node):
                break
            thought = await self.think(line.cut(node.ply - 1))
            if thought and following:
                thought = with_hindsight(line.cut(node.ply), thought, following)
                self._keep_proofs(line.states[node.ply - 1], thought)
            if thought and node not in self._judged:
                self._judged[node] = judge_last(line.cut(node.ply), thought, following)
                self.on_change()
            following = thought

    def wants_judging(self, node: Node) -> bool:
        return True

    async def think(self, match: Match) -> Thought | None:
        state = match.state
        if not match.outcome and not self.thought_about(state):
            thought = await self.engine.think(match, review=True, deep=self.deep)
            self._thoughts.setdefault(state, thought)
            if reviewed := self._reviewed.get(state):
                self._keep_proofs(state, reviewed)
            self.on_change()
        return self.thought_about(state)

    def _keep_proofs(self, state: State, wiser: Thought) -> None:
        """Put what `wiser` proves in place of the estimates about a position."""
        if (own := self._thoughts.get(state)) is None:
            return
        guessed = (move for move, score in own.scores.items() if not score.proven)
        proofs = {m: s for m in guessed if (s := wiser.scores.get(m)) and s.proven}
        if proofs:
            own = replace(own, scores={**own.scores, **proofs})
            best, _ = best_of(own)
            line = line_of(wiser if best in proofs else own, best)
            self._thoughts[state] = replace(own, move=best, line=line)

    def save(self) -> None:
        """Called after every change to the tree."""
        self._deleted = None
        id = self.record.id
        if id is not None and self.tree.annotations and not self.store.get(id):
            # Another window has removed the game, so it is stored anew with its notes.
            self.record = self.store.backlog.save(replace(self.record, id=None), imported=True)
        save_tree(self.store, self.record, self.tree)
