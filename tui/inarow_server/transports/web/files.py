"""What a browser loads: the page's own files, and xterm.js."""

import gzip
import hashlib
import re
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from inarow_server.home import ServeError

PAGE = "index.html"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# xterm.js writes its own style elements.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_THEIR_PAGE = re.compile(r"var ((?:\w+=\w+\(\d+\),?)+);class \w+\{constructor\(\w+,\w+\)")


class File:
    def __init__(self, name: str, text: str) -> None:
        self._plain = text.encode()
        self._packed = gzip.compress(self._plain, 6)
        self._headers = {
            "Content-Type": f"{_TYPES[PurePath(name).suffix]}; charset=utf-8",
            "ETag": f'W/"{hashlib.sha256(self._plain).hexdigest()[:16]}"',
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
        }

    def response(self, request: web.BaseRequest) -> web.Response:
        if request.headers.get("If-None-Match") == self._headers["ETag"]:
            return web.Response(status=304, headers=self._headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers = {**self._headers, "Content-Encoding": "gzip"}
            return web.Response(body=self._packed, headers=headers)
        return web.Response(body=self._plain, headers=self._headers)


def load_files() -> dict[str, File]:
    """By name. They are read once, so that no request names a path on the disk."""
    own = (files(__package__) / "page").iterdir()
    texts = {f.name: f.read_text("utf-8") for f in own if PurePath(f.name).suffix in _TYPES}
    theirs = files("textual_serve") / "static"
    texts["xterm.css"] = (theirs / "css/xterm.css").read_text("utf-8")
    texts["xterm.js"] = _xterm((theirs / "js/textual.js").read_text("utf-8"))
    return {name: File(name, text) for name, text in texts.items()}


def _xterm(bundle: str) -> str:
    """xterm.js and its add-ons, as `window.xterm`.

    textual-serve bundles them with the script of its own page, and exports nothing. That script
    comes last, so the bundle is cut where it would begin.
    """
    if (start := _THEIR_PAGE.search(bundle)) is None:
        raise ServeError("xterm.js was not found in this version of textual-serve; install 1.1.3")
    modules = ",".join(re.findall(r"\w+\(\d+\)", start[1]))
    libraries = bundle[: bundle.rindex('(()=>{"use strict";', 0, start.start())]
    return libraries + "window.xterm=Object.assign({}," + modules + ")})();"
