"""Copying from the analysis board in each form, and pasting whatever the readers know."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from textual.content import Content

from inarow import InarowError, Match
from inarow.game import has_boards
from inarow_saves import Record, format_record
from inarow_saves.formats.boards import format_diagram
from inarow_saves.formats.reading import Reading, read_games, readings
from inarow_tui.analysis.pick_screen import Answer, PickScreen
from inarow_tui.analysis.sheet import Sheet
from inarow_tui.boards import miniature
from inarow_tui.terminal.decoder import MAX_GAMES_BYTES
from inarow_tui.ui.page import Page, copy

_MINIATURE = 30, 11


def forms_of(position: Match, record: Record) -> dict[str, str]:
    """The texts that can be copied, by what they are called."""
    game = position.game
    forms = {"the moves": position.position if position.moves else ""}
    if has_boards(game):
        forms["the board, on one line"] = game.format_board(position.state)
    if game.describe(position.state):
        forms["a diagram"] = format_diagram(position)
    forms["the game, with its side lines and comments"] = format_record(record)
    return {name: text for name, text in forms.items() if text}


def offer_copy(page: Page, position: Match, record: Record) -> None:
    answers = [
        Answer(name.capitalize(), Content(text), partial(copy, page, text, name))
        for name, text in forms_of(position, record).items()
    ]
    page.go(PickScreen("Copy", answers))


def paste(page: Page, text: str, game: str, then: Callable[[Sheet, str], None]) -> None:
    """Hand `then` the text's first game and how it was read; or ask, or say on `page` why not.

    The text is first tried as a position of `game`.
    """
    try:
        if len(text.encode(errors="replace")) > MAX_GAMES_BYTES:
            raise InarowError(f"a paste holds {MAX_GAMES_BYTES:,} bytes at most")
        found = readings(text, game)
    except InarowError as error:
        page.say(f"Not read: {error}.", "bold $warning")
        return

    def take(reading: Reading) -> None:
        has_more = len(list(islice(read_games(text, reading.record.game), 2))) > 1
        more = " This is its first game; Past games takes them all." * has_more
        then(Sheet.copied_from(reading.record), f"Read as {reading.form}.{more}")

    if len(found) == 1:
        take(found[0])
    else:
        answers = [Answer(str(one), _picture(page, one), partial(take, one)) for one in found]
        page.go(PickScreen("This can be read in more than one way. Which is meant?", answers))


def _picture(page: Page, reading: Reading) -> Content:
    match = reading.record.match()
    return Content("\n").join(miniature(match.game, match.state, page.app.look, *_MINIATURE))
