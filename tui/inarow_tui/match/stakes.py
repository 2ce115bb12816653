"""What a local match has at stake, and the questions that it asks before counting a loss."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from inarow_saves import Record, Store
from inarow_saves.progress import rated_games
from inarow_saves.progress.catching_up import catch_up
from inarow_tui.match.controller import Actions, MatchController


@dataclass(frozen=True)
class Question:
    lead: str
    """Short enough for the status line."""
    explanation: str
    yes: Callable[[], None]
    other_game: Record | None = None
    """The game that would be lost, if it is not the one on the board."""


def _help(lead: str, name: str) -> tuple[str, str]:
    return lead, (
        f"{name} counts as a loss for your rating. The game then goes on unrated, with all the"
        " help you like."
    )


_COSTLY = {
    "hint": _help("Take a hint?", "A hint"),
    "undo": _help("Undo?", "An undo"),
    "scores": _help("Show the scores?", "Seeing the scores"),
    "threats": _help("Show the threats?", "Seeing the threats"),
    "review": _help("Review it now?", "A review before the end"),
    "restart": ("Restart?", "Restarting resigns this game, which counts as a loss."),
}
"""By action, the lead and the explanation of its question."""


class Stakes:
    def __init__(self, controller: MatchController, store: Store, rated: bool) -> None:
        """`rated` says whether new games are."""
        self.question: Question | None = None
        self.switch_to: Callable[[Record], None] = lambda _: None
        """Opens another match in the place of this one."""
        self._controller = controller
        self._store = store
        self._rated = rated

    def taken_up(self, record: Record) -> Record:
        """The game as the match should play it: rated, or not."""
        if record.id is None:
            record = rated_games.mark_rated(record) if self._rated else record
        elif record.rated and not record.finished:
            record = rated_games.checked(self._store, record)
        if record.rated:
            catch_up(self._store)
        return record

    def unrated(self) -> Record:
        """The game without its rating, for which a loss is counted if it was at stake."""
        record = self._controller.record
        if self.at_stake:
            return rated_games.concede(self._store, record)
        return replace(record, rated=False)

    @property
    def at_stake(self) -> bool:
        return rated_games.is_at_stake(self._store, self._controller.record)

    @property
    def holds_up_game(self) -> bool:
        """Whether the game waits to begin until the question is answered."""
        return bool(self.question and self.question.other_game)

    def asking_first(self, name: str, action: Callable[[], None]) -> Callable[[], None]:
        """The action of this name, behind a question whenever it would cost a loss."""

        def ask_or_act() -> None:
            if self.at_stake:
                self._ask(Question(*_COSTLY[name], action))
            else:
                action()

        return ask_or_act if name in _COSTLY else action

    def ask_about_other_game(self, then: Callable[[], None]) -> bool:
        """Ask before a rated game begins, if another has been left. False if none has."""
        record = self._controller.record
        is_new = record.rated and record.id is None
        if not (is_new and (other := rated_games.game_at_stake(self._store, record.game))):
            return False

        def resign_other() -> None:
            # Another window may have played on in it meanwhile.
            if latest := rated_games.game_at_stake(self._store, record.game):
                rated_games.resign(self._store, latest)
            then()

        assert other.owner is not None
        explanation = (
            f"Your rated game against {other.seats[other.owner.other].name} is not finished."
            " Starting this one resigns it, which counts as a loss."
        )
        self._ask(Question("Resign your other game?", explanation, resign_other, other))
        return True

    def answers(self) -> Actions:
        if (question := self.question) is None:
            return {}
        if other := question.other_game:
            return {"take_loss": self._agree, "other_game": lambda: self.switch_to(other)}
        return {"take_loss": self._agree, "think_again": self.withdraw}

    def withdraw(self) -> None:
        self._ask(None)

    def _ask(self, question: Question | None) -> None:
        self.question = question
        self._controller.say("")

    def _agree(self) -> None:
        if question := self.question:
            self.withdraw()
            question.yes()
