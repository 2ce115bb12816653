"""Real headless Chromium, as a visitor at a desk or with a phone."""

import os
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.shown import Shown

CHROMIUM = os.environ.get("INAROW_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
# The page keeps its terminal and its websocket to itself, so each is noted as it is made.
_SPY = """
let xterm;
Object.defineProperty(window, "xterm", {
  get: () => xterm,
  set(modules) {
    const Terminal = class extends modules.Terminal {
      constructor(options) { super(options); window.terminal = this; }
    };
    xterm = { ...modules, Terminal };
  },
});
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.socket = this; }
};
"""
_LINES = """() => window.terminal ? Array.from({ length: terminal.rows },
  (_, row) => terminal.buffer.active.getLine(row)?.translateToString() ?? "") : []"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            browser.close()


class Device:
    """A browser with cookies of its own, and one tab."""

    def __init__(self, browser, kind):
        self.is_phone = kind is PHONE
        self.context = browser.new_context(**kind)
        self.context.add_init_script(_SPY)
        self.page = self.context.new_page()
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("pageerror", lambda error: self.errors.append(error))

    @property
    def lines(self):
        return self.page.evaluate(_LINES)

    @property
    def text(self):
        return Shown("\n".join(self.lines))

    @property
    def size(self):
        return tuple(self.page.evaluate("[terminal.cols, terminal.rows]"))

    def wait(self, wanted, timeout=20):
        test = wanted if callable(wanted) else lambda text: text.shows(wanted)
        deadline = time.monotonic() + timeout
        while not test(self.text):
            assert not self.errors, self.errors
            assert time.monotonic() < deadline, f"no {wanted!r} on:\n{self.text}"
            self.page.wait_for_timeout(80)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def place_of(self, column, row):
        """The middle of a cell, in the page's pixels."""
        box, (columns, rows) = self.page.locator(".xterm-screen").bounding_box(), self.size
        x = box["x"] + (column + 0.5) * box["width"] / columns
        return x, box["y"] + (row + 0.5) * box["height"] / rows

    def find(self, text):
        self.wait(lambda shown: text in shown)
        return next((line.index(text), row) for row, line in enumerate(self.lines) if text in line)

    def find_in_bar(self, word):
        self.wait(lambda _: word in self.lines[-1])
        return self.lines[-1].index(word), self.size[1] - 1

    def touch(self, column, row):
        act = self.page.touchscreen.tap if self.is_phone else self.page.mouse.click
        act(*self.place_of(column, row))

    def tap(self, text):
        self.touch(*self.find(text))

    def give_name(self, name):
        """A phone's keyboard sends text, and no keys but Enter."""
        self.wait("Your name")
        if self.is_phone:
            column, row = self.find("Visitor")
            self.touch(column + 10, row)
            assert self.page.evaluate("document.activeElement.className") == "text-box"
            self.page.keyboard.insert_text(name)
        else:
            self.page.keyboard.type(name)
        self.wait(name)
        self.press("Enter")
