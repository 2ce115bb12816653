"""What Home shows of the lobby: whose move it is, and who is waiting."""

from inarow import load_game
from inarow.wording import plural
from inarow_tui.boards.picture import showcase
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import ChallengeListing, OwnGame, OwnSummary, Watch
from inarow_tui.lobby.presence import client_of, open_lobby
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.page import HomeNews, Tile

_ENTRY = "home.lobby"
_MAX_TILES = 6
_CROWDS = (5, 10, 20, 50, 100, 200, 500)
"""A crowd is counted roughly, or every arrival would repaint everyone's Home."""


def news(app: BaseApp) -> HomeNews:
    client = client_of(app)
    summary = client.summary
    due = [game for game in summary.games if game.your_move or not game.pace.days]
    tiles = [
        *(_challenge_tile(c, f"{c.name} challenges you") for c in summary.invitations[:2]),
        *(_game_tile(client, game) for game in due[:_MAX_TILES]),
    ]
    # The first who waits is on view even on the smallest screen, unless a challenge is.
    waiting = [_challenge_tile(c, f"{c.name} is waiting") for c in summary.waiting[:2]]
    tiles = [*tiles[:1], *waiting[:1], *tiles[1:], *waiting[1:]]
    note = "Your game is waiting" if client.playing else _note(summary, len(due))
    urgent = client.playing or due or summary.invitations
    return HomeNews({_ENTRY: note} if note else {}, _ENTRY if urgent else "", tiles)


def _note(summary: OwnSummary, due: int) -> str:
    if due:
        return f"Your move in {plural(due, 'game')}"
    if summary.invitations:
        return f"{plural(len(summary.invitations), 'challenge')} for you"
    if waiting := len({challenge.name for challenge in summary.waiting}):
        return f"{waiting} waiting for a game"
    if summary.offers:
        return "Your offer is open"
    if crowd := max((size for size in _CROWDS if size <= summary.others), default=0):
        return f"{crowd}+ others here"
    return f"{plural(summary.others, 'other')} here" if summary.others else ""


def _challenge_tile(challenge: ChallengeListing, title: str) -> Tile:
    game = load_game(challenge.game)
    caption = f"{game.title}, {challenge.pace.speed}"
    return Tile(title, caption, lambda page: open_lobby(page.app), game, showcase(game))


def _game_tile(client: LobbyClient, game: OwnGame) -> Tile:
    match, title = game.match(), "Your move" if game.your_move else "Your game"
    caption = f"against {game.names[game.side.other]}"
    last = match.last_move
    return Tile(title, caption, lambda _: client.ask(Watch(game.id)), match.game, match.state, last)
