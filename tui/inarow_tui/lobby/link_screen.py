"""A code's link, as an address, a QR code and an `ssh` line."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content

from inarow_tui.ui.keys import BACK, COPY
from inarow_tui.ui.page import Page, copy
from inarow_tui.ui.text import Line
from inarow_tui.visit import Verb

_QUIET_ZONE = 2
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def qr_lines(text: str) -> list[str]:
    """Two modules to a cell. The light ones are drawn, so it scans without colour too."""
    import segno  # It comes with the extra `web`, as any address does.

    rows = [list(row) for row in segno.make_qr(text).matrix_iter(border=_QUIET_ZONE)]
    rows.append([0] * len(rows[0]))  # Their number is always odd.
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


class LinkScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    BINDINGS = [replace(COPY, description="copy the link", tooltip="copy the link"), BACK]

    def __init__(self, title: str, advice: str, code: str, verb: Verb = "join") -> None:
        super().__init__()
        assert self.app.visit is not None
        entrances = self.app.visit.entrances
        self._heading, self._advice = (title, f"code {code}" if verb == "join" else ""), advice
        self._url, self._command = entrances.url(verb, code), entrances.command(verb, code)
        self._qr = qr_lines(self._url) if self._url and not self.app.look.ascii else []

    def heading(self) -> tuple[str, str]:
        return self._heading

    def compose_body(self) -> ComposeResult:
        yield Center(Line(Content("\n".join(self._qr)), id="qr"))
        for way in filter(None, (self._url, self._command)):
            yield Line(Content(way), classes="prose way")

    def on_mount(self) -> None:
        self.say(self._advice, "$muted")

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_qr)

    def _fit_qr(self) -> None:
        """Part of a QR code is of no use, so one that does not fit is left out."""
        width, height = self.query_one("#body").size
        room = height - sum(way.outer_size.height for way in self.query(".way"))
        self.query_one("#qr").display = 0 < len(self._qr) <= room and len(self._qr[0]) <= width

    def action_copy(self) -> None:
        copy(self, self._url or self._command, "the link" if self._url else "the command")
