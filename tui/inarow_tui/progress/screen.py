"""Progress in one game at a time: two charts, the record, and what to play and practise next."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, Vertical
from textual.content import Content

from inarow import LEVELS, InarowError, load_game
from inarow.coach.remark import Motif
from inarow.levels import expected_score, level_ratings, rated_specs
from inarow.registry import DEFAULT_GAME
from inarow.wording import listed, plural
from inarow_saves.progress.own_games import claim_lobby_games, games_played
from inarow_saves.progress.rated_games import catch_up, chose_rated
from inarow_saves.progress.report import Report, load_report
from inarow_saves.record import PERSON
from inarow_tui import routes
from inarow_tui.progress.chart import Chart, Curve
from inarow_tui.progress.rating import difference
from inarow_tui.study.analysis import review_friendly_games
from inarow_tui.ui.form import Action, Choice
from inarow_tui.ui.keys import BACK, DOWN, HELP, SUBMIT, TURN_GAME, UP, grouped
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, count_words, fit, meter

_ABOUT = """\
You have a rating for {games}. Rated games against the six levels \
move it, as do those in a lobby, whose leaderboard has a figure of its own. A lead of 400 points \
means odds of ten to one. A ? means that the rating is still finding its place.

Choose Rated when you set up a match. A rated game has no hints or undo. From your second move, \
restarting it or starting another rated game of its kind resigns it.

Accuracy and mistakes come from the review that follows each game."""
NO_ACCURACY = "How well you play will show here, from the review after each game."


def _about() -> str:
    return _ABOUT.format(games=listed(load_game(game).title for game in rated_specs()))


def no_rating(game: str) -> str:
    if level_ratings(game):
        return "No rating yet.\nChoose Rated in a new match against any level to get one."
    return "This game has no rating.\nThe levels' strength in it has not been measured."


def no_mistakes(report: Report) -> str:
    if report.reviewed_games:
        return f"No mistake stands out in {plural(report.reviewed_games, 'reviewed game')}."
    return "The mistakes that cost you most will show here, each with puzzles to practise it."


def advice(report: Report) -> str:
    """Why the next game is the one that is offered."""
    level = report.next_level.title()
    if record := report.at_stake:
        return f"A rated game waits for you, at move {len(record.moves) + 1}."
    if report.rating:
        share = expected_score(report.game, report.next_level, report.rating)
        return f"{level} suits your rating: you should score about {share:.0%}."
    if any(results["won"] for results in report.results.values()):
        return f"{level} is the level to try next."
    return f"{level} is a good level to start with."


# The bar's parts differ in shape too, for terminals without colour.
_PARTS = {"won": ("■", "$success"), "drawn": ("─", "$muted"), "lost": ("×", "$error")}
_NAME, _NUMBER = 10, 5


def record_table(report: Report, width: int) -> list[Content]:
    """Every level, then the lobby and all other agents if they were played."""
    ratings, results = level_ratings(report.game), dict(report.results)
    rows = [
        _row(level, ratings.get(level), results.pop(level, Counter()), width, report.next_level)
        for level in LEVELS
    ]
    rest = {"people": results.pop(PERSON, Counter()), "others": sum(results.values(), Counter())}
    return rows + [_row(name, None, counts, width) for name, counts in rest.items() if counts]


def _row(
    name: str, rating: int | None, results: Counter[str], width: int, suggested: str = ""
) -> Content:
    pointer, style = ("▸", "bold $accent") if name == suggested else (" ", "")
    row = fit(f"{pointer}{name.title()}", _NAME, style or ("" if results else "$muted"))
    row += fit(str(rating or ""), _NUMBER - 1, "$muted", right=True)
    if not results:
        return row + Content.styled("  not played yet", "$muted")
    for outcome, (_, colour) in _PARTS.items():
        words = count_words(results[outcome]) + outcome[0].upper()
        row += fit(words, _NUMBER, colour if results[outcome] else "$muted", right=True)
    score = (results["won"] + results["drawn"] / 2) / results.total()
    row += fit(f"{score:.0%}", _NUMBER, right=True) + " "
    return row + _bar(results, min(results.total(), width - row.cell_length))


def _bar(results: Counter[str], width: int) -> Content:
    """A mark for each game, as far as there is room."""
    parts, so_far, drawn = [], 0, 0
    for outcome, (mark, style) in _PARTS.items():
        so_far += results[outcome]
        end = round(width * so_far / results.total())
        parts.append((mark * (end - drawn), style))
        drawn = end
    return Content.assemble(*parts)


PLAY = replace(SUBMIT, action="play", description="play", tooltip="play the next game")
PRACTISE = Binding("p", "practise", "practise", id="progress.practise", tooltip="practise a motif")
FRIENDS = Binding("f", "friends", "friends", id="progress.friends", tooltip="your friends' games")
_RECENT_GAMES = 10
_MOTIF_NAME, _MOTIF_COUNT = 20, 4


def _titles(specs: list[str]) -> dict[str, str]:
    """The titles of the installed games. Where two would be the same, the spec is used."""
    titles: dict[str, str] = {}
    for spec in dict.fromkeys(specs):
        try:
            title = load_game(spec).title
        except InarowError:
            continue
        titles[spec] = title if title and title not in titles.values() else spec
    return titles


class ProgressScreen(Page):
    """Nothing here takes the focus: each part has keys of its own."""

    BODY_CLASSES = "centred"
    BINDINGS = [
        PLAY,
        PRACTISE,
        FRIENDS,
        *TURN_GAME,
        *grouped("choose a motif", UP, DOWN),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        """It opens on the game that was played last."""
        super().__init__()
        store = self.app.store
        catch_up(store)
        if self.app.visit:
            claim_lobby_games(store, self.app.visit.name)
        titles = _titles([*rated_specs(), *games_played(store.database)])
        last = store.last_played()
        game = last.game if last and last.game in titles else DEFAULT_GAME
        self._game = Choice("", titles, game, label_width=0)
        self._report = load_report(store, self._game.value)
        self._is_stale = False
        self._motifs: list[tuple[Motif, int]] = []
        self._rating = Chart(id="rating", classes="box")
        self._accuracy = Chart(id="accuracy", classes="box")
        self._record = Line(id="record", classes="box")
        self._motif_rows = Rows(self._motif_row, hover=False)
        self._no_motifs = Line(id="no-motifs")
        self._mistakes = Vertical(self._motif_rows, self._no_motifs, id="mistakes", classes="box")
        self._play = Action("", PLAY.action, primary=True, key=PLAY)
        self._practise = Action("", PRACTISE.action, key=PRACTISE)
        for control in (self._game, self._motif_rows, self._play, self._practise):
            control.can_focus = False

    def heading(self) -> tuple[str, str]:
        games = sum(results.total() for results in self._report.results.values())
        details = [plural(games, "game")] if games else []
        if rating := self._report.puzzle_rating:
            details.append(f"puzzle rating {rating}")
        return "Progress", " · ".join(details)

    def about(self) -> tuple[str, str]:
        return "Progress", _about()

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="stage"):
            yield self._game
            yield Grid(self._rating, self._accuracy, self._record, self._mistakes)
            yield Horizontal(self._play, self._practise, classes="buttons")

    def on_mount(self) -> None:
        self._show()
        review_friendly_games(self, self._game.value, self._load)

    def on_screen_suspend(self) -> None:
        self._is_stale = True
        self.workers.cancel_node(self)

    def on_screen_resume(self) -> None:
        if self._is_stale:
            catch_up(self.app.store)
            self.on_choice_changed()

    def on_choice_changed(self) -> None:
        self._load()
        review_friendly_games(self, self._game.value, self._load)

    def _load(self) -> None:
        self._report, self._is_stale = load_report(self.app.store, self._game.value), False
        self._show()

    def _show(self) -> None:
        report = self._report
        self._show_rating()
        self._show_accuracy()
        self._record.border_title = "Your record"
        self._record.show(lambda width: Content("\n").join(record_table(report, width)))
        self._show_motifs()
        if (record := report.at_stake) and record.owner is not None:
            self._play.relabel(f"Play on against {record.seats[record.owner.other].name}")
        else:
            rated = chose_rated(self.app.store) and level_ratings(report.game)
            stakes = "rated" if rated else "practice"
            self._play.relabel(f"Play {report.next_level.title()}, {stakes}")
        self.say(advice(report), "$muted")
        self.show_title()

    def _show_rating(self) -> None:
        report, chart = self._report, self._rating
        guides = {name.title(): at for name, at in level_ratings(report.game).items()}
        points = [(rating.value, date) for rating, date in report.ratings]
        chart.plot(Curve(points, 20, guides=guides), no_rating(report.game))
        chart.border_title, chart.border_subtitle = "Rating", ""
        if rating := report.rating:
            title = Content.assemble("Rating ", (str(rating), "$foreground"))
            if len(report.ratings) > 1:
                title += Content(" ") + difference(report.ratings[-2][0], rating)
            games = plural(report.rated_games, "rated game")
            chart.border_title = title
            chart.border_subtitle = f"provisional, {games}" if rating.provisional else games

    def _show_accuracy(self) -> None:
        points, chart = self._report.accuracies, self._accuracy
        chart.plot(Curve(points, 2, "%", ceiling=100), NO_ACCURACY)
        chart.border_title, chart.border_subtitle = "Accuracy", ""
        if recent := [accuracy for accuracy, _ in points[-_RECENT_GAMES:]]:
            mean = f"{fmean(recent):.0f}%"
            chart.border_title = Content.assemble("Accuracy ", (mean, "$foreground"))
            chart.border_subtitle = f"mean of the last {len(recent)}" if recent[1:] else "1 game"

    def _show_motifs(self) -> None:
        report, self._motifs = self._report, []
        for name, count in (+report.motifs).most_common():
            with suppress(ValueError):  # The motif may be that of a plug-in that is gone.
                self._motifs.append((Motif(name), count))
        self._mistakes.border_title = "What costs you most"
        games = plural(report.reviewed_games, "game")
        self._mistakes.border_subtitle = f"mistakes in {games}" if self._motifs else ""
        self._motif_rows.fill(len(self._motifs), 0)
        self._motif_rows.display = self._practise.display = bool(self._motifs)
        self._no_motifs.display = not self._motifs
        self._no_motifs.show(no_mistakes(report))
        self.on_rows_moved()

    def _motif_row(self, index: int, width: int) -> Content:
        (motif, count), most = self._motifs[index], self._motifs[0][1]
        row = fit(motif.label, _MOTIF_NAME) + fit(f"{count} ", _MOTIF_COUNT, "bold", right=True)
        return row + meter(count / most, width - row.cell_length, "$warning")

    @property
    def _motif(self) -> Motif | None:
        return self._motifs[self._motif_rows.index][0] if self._motifs else None

    def on_rows_moved(self) -> None:
        if self._motif:
            self._practise.relabel(f"Practise: {self._motif.label.lower()}")

    def on_rows_chosen(self) -> None:
        self.action_practise()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._motifs) if action in ("practise", "move") else True

    def action_turn(self, by: int) -> None:
        self._game.action_turn(by)

    def action_move(self, by: int) -> None:
        self._motif_rows.action_move(by)

    def action_play(self) -> None:
        if self._report.game != self._game.value:  # The key came before Choice.Changed.
            self._load()
        if record := self._report.at_stake:
            routes.open_match(self, record)
        else:
            routes.play_level(self, self._report.game, self._report.next_level)

    def action_friends(self) -> None:
        routes.friends.open(self, self._game.value)

    def action_practise(self) -> None:
        if self._motif:
            routes.open_puzzles(self, self._report.game, self._motif)
