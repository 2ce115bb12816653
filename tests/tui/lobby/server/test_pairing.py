"""How games begin."""

from inarow_tui.lobby.messages import Accept, Challenge, Join, Rematch, Resign, Stand, Watch
from inarow_tui.lobby.server import tables


async def test_a_private_match_needs_its_code_and_cannot_be_watched(house):
    ada, bo, eve = [await house.enter(key) for key in ("ada", "bo", "eve")]
    mine = await ada.offer(side=1, private=True)
    assert "no longer open" in await eve.refusal(Accept(mine.id))
    assert "your own" in await ada.refusal(Join(mine.code))
    for _ in range(5):
        assert "No match" in await eve.refusal(Join("00000"))
    assert await eve.refusal(Join(mine.code)) == "Too many wrong codes. Try again in 12 s."
    bo.ask(Join(f" {mine.code.lower()} "))
    await eve.until(lambda: ("Bo", "playing") in eve.overview.people and bo.table)
    assert bo.table.names == ("Bo", "Ada") and eve.overview.tables == ()
    assert await eve.refusal(Watch(bo.table.id))
    assert mine.code not in eve.transcript


async def test_a_rematch_swaps_sides_and_brings_the_watchers(house):
    ada, bo = await house.game("14253")
    cy, old = await house.enter("cy"), ada.table.id
    cy.ask(Watch(old))
    ada.act(Rematch)
    await cy.until(lambda: cy.table and cy.table.offer == 0)
    bo.act(Rematch)
    await cy.until(lambda: cy.table.names == ("Bo", "Ada"))
    assert await ada.refusal(Resign(old)) == "You are not at that table."


async def test_an_eleventh_game_at_once_is_refused_until_six_seconds_pass(house):
    ada, bo = await house.game()
    for number in range(1, 11):
        table = ada.table.id
        ada.act(Resign)
        await ada.until(lambda: not ada.playing and not bo.playing)
        if number < 10:
            ada.act(Rematch)
            bo.act(Rematch)
            await ada.until(lambda old=table: old not in (ada.table.id, bo.table.id))
    refusal = await ada.refusal(Challenge("tictactoe", 0, False))
    assert refusal == "Too many games too quickly. Try again in 6 s."
    await house.timer.advance(6.1)
    ada.ask(Stand())
    assert (await ada.offer()).game == "tictactoe"


async def test_a_full_server_refuses_a_game_until_a_table_stands_empty(house, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 1)
    ada, bo = await house.game("5")
    cy, di = await house.enter("cy"), await house.enter("di")
    offer = await cy.offer()
    assert await di.refusal(Accept(offer.id)) == "All 1 tables are in use."
    ada.ask(Stand())
    bo.ask(Stand())
    await ada.until(lambda: not ada.table and not bo.table)
    di.ask(Accept(offer.id))
    await di.until(lambda: cy.table and di.table)
    assert not house.lobby.is_playing(ada.visitor.id)
