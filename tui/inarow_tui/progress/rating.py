"""The rating on other screens: its notes on Home and after a game, and asking before a loss."""

from collections.abc import Callable

from textual.content import Content

from inarow import Player, load_game
from inarow.levels import nearest_level, rated_specs
from inarow.rating import Rating
from inarow_saves import Record
from inarow_saves.progress.rated_games import (
    ID_TAG,
    as_practice,
    as_stored,
    catch_up,
    change_from,
    current_rating,
    is_at_stake,
    is_binding,
    is_under_way,
    resign,
)
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.page import HomeNews, Page
from inarow_tui.ui.text import Line, spread


def news(app: BaseApp) -> HomeNews:
    catch_up(app.store)
    ratings = {game: current_rating(app.store.database, game) for game in rated_specs()}
    rated = [game for game, rating in ratings.items() if rating]
    if not rated:
        return HomeNews()
    last = app.store.last_played()
    game = last.game if last and last.game in rated else rated[0]
    return HomeNews({"home.progress": f"{ratings[game]} at {load_game(game).title}"})


class RatingNote(Line):
    """It shows only for a game that began as a rated one against a level."""

    app: BaseApp

    def __init__(self, record: Record, sides: tuple[Player, ...]) -> None:
        super().__init__(classes="prose")
        self._record = record
        self.display = bool(sides) and ID_TAG in record.tags

    def on_mount(self) -> None:
        if self.display:
            rows = self._rows()
            self.show(
                lambda width: Content("\n").join(
                    spread(Content.styled(label, "$muted"), value, width) for label, value in rows
                )
            )

    def _rows(self) -> list[tuple[str, Content]]:
        record = self._record
        change = change_from(self.app.store.database, record.game, record.tags[ID_TAG])
        if change is None or not record.rated:
            unrated = "Not rated" if record.assisted else "Too short to be rated"
            return [("Rated once it is saved" if record.rated else unrated, Content())]
        before, after = change
        value = Content.assemble((f" {after} ", "bold"), difference(before, after))
        rows = [("Rating", value)]
        if after.provisional:
            rows.append(("? means a first guess", Content()))
        if self.screen.has_class("-large"):
            rows.append(("Your level", Content(nearest_level(record.game, after).title())))
        return rows


def difference(before: Rating, after: Rating) -> Content:
    points = round(after.value) - round(before.value)
    return Content.styled(
        f"{points:+}", "$success" if points > 0 else "$error" if points else "$muted"
    )


def ask_if_rated(page: Page, record: Record, doing: str, then: Callable[[Record], object]) -> None:
    from inarow_tui.ui.confirm import ConfirmScreen  # Home imports this module.

    store = page.app.store
    if not is_at_stake(store, as_stored(store, record)):
        then(record)
        return
    catch_up(store)
    question = ConfirmScreen(
        "This rated game is not finished.",
        lambda: then(resign(store, record)),
        f"{doing} now counts as a loss for your rating.",
        yes="Take the loss",
        no="Keep it",
    )
    page.go(question)


def ask_before_review(page: Page, record: Record, then: Callable[[Record], object]) -> None:
    """A rated game has no review until it is resigned or, while that is free, made practice."""
    from inarow_tui.ui.confirm import ConfirmScreen  # Home imports this module.

    store = page.app.store
    stored = as_stored(store, record)
    if is_binding(stored) or not is_under_way(store, stored):
        ask_if_rated(page, record, "Reviewing it", then)
        return
    question = ConfirmScreen(
        "Make this a practice game?",
        lambda: then(store.save(as_practice(stored))),
        "A rated game has no review. Before your second move, that leaves your rating as it is.",
        yes="Practise",
        no="Stay rated",
    )
    page.go(question)
