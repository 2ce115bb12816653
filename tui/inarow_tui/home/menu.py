"""Home's menu: lines to choose from, under headings that the cursor steps over."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.binding import Binding
from textual.content import Content

from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import fit

_LABEL_WIDTH = 15


class Menu(Rows):
    app: BaseApp

    def __init__(self) -> None:
        super().__init__(self._line, does="open that line")
        self._lines: list[Binding | str] = []
        """Entries, headings, and empty lines."""
        self._notes: Mapping[str, str] = {}
        self._urgent = ""

    def entry_at(self, index: int) -> Binding | None:
        line = self._lines[index] if index < len(self._lines) else None
        return line if isinstance(line, Binding) else None

    def list_entries(self, groups: Mapping[str, Sequence[Binding]], room: int) -> None:
        """The groups stand apart if `room` has lines to spare. The cursor keeps its entry."""
        spaced = sum(len(entries) + 2 for entries in groups.values()) - 1 <= room
        before, self._lines = self.entry_at(self.index), []
        for heading, entries in groups.items():
            if spaced and self._lines:
                self._lines.append("")
            self._lines += [heading, *entries]
        self.fill(len(self._lines), self._lines.index(before) if before in self._lines else 0)

    def annotate(self, notes: Mapping[str, str], urgent: str) -> None:
        """Words in place of the entries' own, by id. The cursor goes to a newly urgent one."""
        if urgent != self._urgent:
            for index, line in enumerate(self._lines):
                if isinstance(line, Binding) and line.id == urgent:
                    self.select(index)
        if (notes, urgent) != (self._notes, self._urgent):
            self._notes, self._urgent = notes, urgent
            self.refresh()

    def select(self, index: int) -> None:
        """Go to the first entry at or beyond `index`, as seen from the cursor."""
        places = [n for n, line in enumerate(self._lines) if isinstance(line, Binding)]
        if index < self.index:
            index = max((n for n in places if n <= index), default=places[0])
        else:
            index = min((n for n in places if n >= index), default=places[-1])
        super().select(index)

    def _row_at(self, event: events.MouseEvent) -> int | None:
        index = super()._row_at(event)
        return index if index is not None and self.entry_at(index) else None

    def _line(self, index: int, width: int) -> Content:
        line, name = self._lines[index], self.app.keymap.name
        if not isinstance(line, Binding):
            rule = "─" * (width - len(line) - 2) if line else ""
            return Content.assemble((f" {line} ", "$muted"), (rule, "$faint"))
        key_width = max(len(name(other)) for other in self._lines if isinstance(other, Binding))
        about = Content.styled(line.tooltip, "$muted")
        if note := self._notes.get(line.id or ""):
            about = Content.styled(note, "bold $warning" if line.id == self._urgent else "")
        return Content.assemble(
            (f" {name(line):{key_width}}  ", "bold $accent"),
            fit(line.description.capitalize(), _LABEL_WIDTH, "bold"),
            about,
        )
