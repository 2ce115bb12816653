from unittest.mock import patch

from docs.pictures.scenes import match
from inarow_saves import Store
from inarow_server.lobby import overview
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import Accept, GamePace, Move, Resign, Say, SignUp, Watch
from inarow_tui.ui.sizes import is_narrow
from inarow_tui.visit import Entrances, Visit
from tests.server.house import House, play
from tests.server.lobby.test_tournaments import first_wins, next_round
from tests.tui.user import until

BLITZ, CORRESPONDENCE = GamePace("3+2", rated=True), GamePace(days=1, rated=True)
PUPILS = "bo cy di ed flo gus hal ivy jo kit lou max ned oz pia quin ray sam tom"
ULTIMATE = match.ULTIMATE.split()[:12]


async def _house(stage):
    stage.enter_context(patch.object(overview, "GATHERING_SECONDS", 0))
    house = House(stage.folder / "server")
    stage.push_async_callback(house.close)
    return house


async def _visit(stage, house):
    sock, account, _ = await house.connect("ada")
    store = stage.enter_context(Store(account.folder))
    return await stage.open(visit=Visit("Ada", False, LobbyClient(sock, house.timer)), store=store)


async def _game(house, names, game, moves, pace=BLITZ):
    first, second = [await house.enter(name) for name in names]
    second.ask(Accept((await first.offer(game, pace=pace)).id))
    await second.until(lambda: second.table)
    first.ask(Watch(second.table.id))
    await first.until(lambda: first.table)
    await play(first, second, moves)
    return first, second


async def _busy(stage):
    house = await _house(stage)
    for names, game, moves, pace in [
        (("ada", "bo"), "connect4", "1212121", BLITZ),
        (("zoë", "ada"), "connect4", "1212121", BLITZ),
        (("ada", "bo"), "connect4", "444453", CORRESPONDENCE),
        (("ed", "ada"), "ultimate", ULTIMATE[:9], CORRESPONDENCE),
    ]:
        for player in await _game(house, names, game, moves, pace):
            await player.hang_up()
    cy, _ = await _game(house, ("cy", "di"), "connect4", "44444353335526")
    await _game(house, ("ed", "flo"), "ultimate", ULTIMATE, GamePace("10+5"))
    await _game(house, ("gus", "hal"), "tictactoe", "519", GamePace("1+0"))
    bo, zoe, ivy = [await house.enter(name) for name in ("bo", "zoë", "ivy")]
    ivy.ask(Watch(cy.table.id))
    await bo.offer("connect4", pace=BLITZ)
    await zoe.offer("ultimate", pace=GamePace("10+5"), to="Bo")
    bo.ask(Say("Anyone for a quick one before lunch?"))
    await house.settle(bo)
    zoe.ask(Say("我来！After this puzzle."))
    return house, await _visit(stage, house), zoe


async def empty(stage):
    user = await _visit(stage, await _house(stage))
    await user.press("o")
    await user.sees("You are Ada")


async def home(stage):
    _, user, zoe = await _busy(stage)
    await user.sees("Your move in 2 games")
    await zoe.offer("ultimate", pace=BLITZ, to="Ada")
    await until(lambda: user.app.visit.lobby.summary.invitations)


async def busy(stage):
    _, user, zoe = await _busy(stage)
    await zoe.offer("ultimate", pace=BLITZ, to="Ada")
    await user.press("ctrl+o")
    await user.sees("asks you")
    return user


async def challenge(stage):
    user = await busy(stage)
    await user.press("n")


async def person(stage):
    user = await busy(stage)
    if is_narrow(user.app.size):
        await user.click("People")
    await user.pilot.click("#people", offset=(3, 2))
    await user.sees("Your score against them")


async def leaderboard(stage):
    user = await busy(stage)
    await user.press("r")
    await user.sees("1 game")


async def table(stage):
    house = await _house(stage)
    bo, user = await house.enter("bo"), await _visit(stage, house)
    user.app.visit.lobby.ask(Accept((await bo.offer("connect4", pace=BLITZ)).id))
    await bo.until(lambda: bo.table)
    for ply, theirs, mine in (0, "4", "4"), (2, "5", "3"):
        bo.act(Move, ply, theirs)
        await user.sees("Your move")
        await house.timer.advance(7)
        await user.press(mine)
        await bo.until(lambda n=ply: len(bo.table.moves) == n + 2)
    bo.ask(Say("Good luck, and have fun!", bo.table.id))
    await user.sees("Good luck")
    await user.press("t", *"You too")
    return user, bo


async def rated_result(stage):
    user, bo = await table(stage)
    await user.press("enter")
    bo.act(Resign)
    await user.sees("Bo resigned")


async def shut(stage):
    user, _ = await table(stage)
    await user.press("escape", "escape")
    await user.sees("Your game is waiting")
    await user.press("n")


async def account(stage):
    user = await _visit(stage, await _house(stage))
    await user.press("o", "a")
    await user.sees("Your devices")


async def link(stage):
    user = await _visit(stage, await _house(stage))
    user.app.visit.entrances = Entrances("-p 2222 club.example.org", "https://club.example.org")
    await user.press("o", "p", "enter")
    await user.sees("/join/")


async def name(stage):
    user = await _visit(stage, await _house(stage))
    await user.press("o", "a", "r")


async def organise(stage):
    house = await _house(stage)
    user = await _visit(stage, house)
    await user.press("o")
    await house.host("organiser", member="ada", is_one=True)
    await user.press("T")
    await user.find("new")
    await user.press("n")


async def _club_night(stage):
    house = await _house(stage)
    terms = {"system": "swiss", "game": "tictactoe", "pace": {"clock": "3+2"}, "rounds": 5}
    code, callers = await house.host("create", name="Club night", **terms), {}
    for key in PUPILS.split():
        callers[key.title()] = await house.enter(key)
        await callers[key.title()].answer(SignUp(code), "overview")
    await house.host("start", code=code)
    for finished in 9, 9, 4:
        for board in (await next_round(house, code)).boards[:finished]:
            await first_wins(callers, board)
    user = await _visit(stage, house)
    await user.press("o")
    await user.sees("Club night")
    return user


async def crowd(stage):
    await _club_night(stage)


async def tournament(stage):
    user = await _club_night(stage)
    await user.click("Club night")
    await user.sees("under way")


async def tournaments(stage):
    user = await _club_night(stage)
    await user.press("T")


async def code(stage):
    user = await _visit(stage, await _house(stage))
    await user.press("o", "J")
