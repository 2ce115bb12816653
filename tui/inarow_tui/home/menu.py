"""Home's logo and menu. The command palette offers the menu's entries too."""

from collections.abc import Mapping, Sequence

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from inarow_saves.series import to_continue
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.rows import HeadedRows
from inarow_tui.ui.sizes import is_compact
from inarow_tui.ui.text import fit, spread

# Each letter's four lines, and its colour.
_BLOCKS = (
    (("▀▀", "██", "██", "██"), "$error"),
    (("      ", "██▀▀█▄", "██  ██", "██  ██"), "$error"),
    (("      ", " ▀▀▀█▄", "▄█▀▀██", "▀█▄▄██"), "$warning"),
    (("     ", "██▄▀▀", "██   ", "██   "), "$accent"),
    (("      ", "▄█▀▀█▄", "██  ██", "▀█▄▄█▀"), "$accent"),
    (("        ", "██    ██", "██ ██ ██", "▀█▄██▄█▀"), "$accent"),
)
_LOGO_WIDTH, _LABEL_WIDTH = 44, 15


def _entry(key: str, id: str, label: str, about: str, action: str = "") -> Binding:
    """`id` names one of `routes.SCREENS`, unless there is an `action`. `about` has 26 columns."""
    return Binding(
        key, action or f"open('{id}')", label, show=False, id=f"home.{id}", tooltip=about
    )


CONTINUE = _entry("c", "continue", "continue", "The last unfinished game", "continue")
LOBBY = _entry("o", "lobby", "lobby", "Play or watch visitors", "lobby")
SETTINGS = _entry("s", "settings", "settings", "Theme, symbols, keys")

TOOLS = [
    _entry("l", "lab", "learning lab", "Watch a machine learn"),
    _entry("a", "arena", "arena", "A tournament among agents"),
]
"""They have a menu of their own, and their keys work on Home too."""

GROUPS = {
    "Play": [
        CONTINUE,
        _entry("t", "today", "today", "Your plan, in ten minutes"),
        _entry("n", "setup", "new match", "A friend or the machine"),
        _entry("p", "puzzles", "puzzles", "Daily, rated, or a rush"),
        LOBBY,
    ],
    "Improve": [
        _entry("e", "lessons", "lessons", "One idea at a time"),
        _entry("d", "openings", "openings", "Drill the winning lines"),
        _entry("g", "history", "past games", "Look back, and learn"),
        _entry("b", "board", "analysis board", "Who wins here, and why"),
        _entry("r", "progress", "progress", "Your rating and record"),
    ],
    "More": [_entry("m", "tools", "tools", "The lab and the arena"), SETTINGS],
}
"""With their headings, they may take 15 lines: that is the room at 80x24."""
ENTRIES = [*(entry for entries in GROUPS.values() for entry in entries), *TOOLS]


def on_offer(app: BaseApp, entry: Binding) -> bool:
    if entry is CONTINUE:
        return to_continue(app.store) is not None
    return entry is not LOBBY or app.visit is not None


class Logo(Widget):
    app: BaseApp

    def render(self) -> Content:
        letters = list(_BLOCKS)
        if self.app.look.ascii:  # Discs in a row.
            letters = [
                (("     ", " .-. ", f"( {letter} )", " '-' "), f"bold {colour}")
                for letter, (_, colour) in zip("inarow", _BLOCKS, strict=True)
            ]
        gap = "  " if self.size.width >= _LOGO_WIDTH else " "
        return Content("\n").join(
            Content(gap).join(Content.styled(lines[y], colour) for lines, colour in letters)
            for y in range(4)
        )


class Menu(HeadedRows[Binding]):
    app: BaseApp

    def __init__(self) -> None:
        super().__init__(self._entry_line, does="open that line")
        self._notes: Mapping[str, str] = {}
        self._urgent = ""

    def list_entries(self, groups: Mapping[str, Sequence[Binding]], room: int) -> None:
        """The groups stand apart if `room` has lines to spare. The cursor keeps its entry."""
        spaced = sum(len(entries) + 2 for entries in groups.values()) - 1 <= room
        before, lines = self.entry, list[Binding | str]()
        for heading, entries in groups.items():
            if spaced and lines:
                lines.append("")
            lines += [heading, *entries]
        self.list_lines(lines, lines.index(before) if before in lines else 0)

    def annotate(self, notes: Mapping[str, str], urgent: str) -> None:
        """Words in place of the entries' own, by id. The cursor goes to a newly urgent one."""
        if urgent != self._urgent:
            for index, line in enumerate(self.lines):
                if isinstance(line, Binding) and line.id == urgent:
                    self.select(index)
        if (notes, urgent) != (self._notes, self._urgent):
            self._notes, self._urgent = notes, urgent
            self.refresh()

    def heading(self, words: str, width: int) -> Content:
        rule = "─" * (width - len(words) - 2) if words else ""
        return Content.assemble((f" {words} ", "$muted"), (rule, "$faint"))

    def _entry_line(self, entry: Binding, width: int) -> Content:
        name = self.app.keymap.name
        key_width = max(len(name(other)) for other in self.lines if isinstance(other, Binding))
        about = Content.styled(entry.tooltip, "$muted")
        if note := self._notes.get(entry.id or ""):
            about = Content.styled(note, "bold $warning" if entry.id == self._urgent else "")
        label = Content.styled(entry.description.capitalize(), "bold")
        if is_compact(self.app.size):
            about = about.truncate(width - len(label) - 3, ellipsis=True)
            return spread(label.pad_left(1), about.pad_right(1), width)
        return Content.assemble(
            (f" {name(entry):{key_width}}  ", "bold $accent"),
            fit(label, _LABEL_WIDTH),
            about,
        )
