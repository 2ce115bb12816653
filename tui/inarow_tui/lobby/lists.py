"""The lobby's lists, and the lines in them."""

from typing import NamedTuple

from textual.content import Content

from inarow import load_game
from inarow_tui.lobby.messages import ChallengeListing, TableListing
from inarow_tui.match.wording import rule_words
from inarow_tui.ui.keymap import declared
from inarow_tui.ui.keys import CHOOSE, grouped
from inarow_tui.ui.rows import FormRows
from inarow_tui.ui.text import fit, spread


class Item(NamedTuple):
    left: Content
    right: str = ""
    action: str = ""
    about: str = ""
    """What choosing it does. It follows the key's name in the status line."""


class TitledList(FormRows):
    BINDINGS = [
        *(binding for binding in declared(FormRows) if binding.id != CHOOSE.id),
        *grouped("accept, or watch", CHOOSE),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(self._row)
        self.id = id
        self.items: list[Item] = []

    def item(self, index: int | None = None) -> Item:
        """That line, or else the one under the cursor. A blank one if it has gone."""
        index = self.index if index is None else index
        return self.items[index] if index < len(self.items) else Item(Content())

    def show(self, title: str, items: list[Item], if_empty: str = "") -> None:
        items = items or [Item(Content.styled(if_empty, "$muted"))]
        if items != self.items:
            # The cursor stays with its line, while others come and go above it.
            chosen, actions = self.item().action, [item.action for item in items]
            self.items, self.border_title = items, title
            self.fill(len(items), actions.index(chosen) if chosen and chosen in actions else None)

    def _row(self, index: int, width: int) -> Content:
        item = self.items[index]
        right = Content.styled(f" {item.right} " if item.right else "", "$muted")
        return spread(Content(" ") + item.left, right, width)

    def on_mouse_move(self) -> None:  # type: ignore[override]
        self.focus()

    def on_focus(self) -> None:
        self.post_message(self.Moved(self.index))


def challenge_item(challenge: ChallengeListing, mine: bool) -> Item:
    game, side = load_game(challenge.game), challenge.side
    rules = rule_words(game)
    left = fit(challenge.name, 13, "bold") + f" {game.title}{'*' if rules else ''}"
    if mine:
        return Item(left, "yours")
    yours = "by lot" if side is None else f"as {game.sides[side.other]}"
    sides = "sides are drawn by lot" if side is None else f"you play {yours}"
    about = "; ".join([f"accepts: {sides}", *rules]) + "."
    return Item(left, yours, f"accept({challenge.id!r})", about)


def table_item(table: TableListing) -> Item:
    first, second = (Content(name).truncate(12, ellipsis=True) for name in table.names)
    names = Content.assemble(first, (" v ", "$muted"), second, " ")
    title = load_game(table.game).title
    left = Content.assemble(fit(names, max(26, names.cell_length)), (title, "$muted"))
    return Item(left, "", f"watch({table.id!r})", "watches this game.")
