"""A browser's key: a random token in a cookie, of which the server keeps only a hash."""

import hashlib
import re
import secrets

from aiohttp import web
from yarl import URL

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_KEPT_SECONDS = 400 * 86_400  # The most that browsers allow. Each visit begins it anew.


def new_token() -> str:
    return secrets.token_urlsafe(32)


def key_id(token: str) -> str:
    """With the prefix, no token can have the id of an SSH key, which anyone may know."""
    return hashlib.sha256(f"browser {token}".encode()).hexdigest()


def read_token(request: web.BaseRequest, origin: URL) -> str:
    """Empty if the browser sent none that is well formed."""
    token = request.cookies.get(_cookie_name(origin), "")
    return token if _TOKEN.fullmatch(token) else ""


def giving_token(token: str, origin: URL) -> web.Response:
    response = web.Response(status=204, headers={"Cache-Control": "no-store"})
    response.set_cookie(
        _cookie_name(origin),
        token,
        max_age=_KEPT_SECONDS,
        secure=origin.scheme == "https",
        httponly=True,
        samesite="Strict",
    )
    return response


def _cookie_name(origin: URL) -> str:
    """A host's ports share their cookies. `__Host-` keeps its other subdomains from setting one."""
    return f"{'__Host-' if origin.scheme == 'https' else ''}inarow-{origin.port}"
