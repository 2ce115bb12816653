from textual.style import Style

from inarow import Match, Score, load_game
from inarow_tui.analysis.controller import Candidate
from inarow_tui.analysis.tables import ScoreTable


async def test_a_line_is_cut_between_its_moves(open_app):
    position = Match(load_game("connect4"))
    move = position.game.parse_move("4")
    async with open_app():
        table = ScoreTable(position)
        table.show(position, [Candidate(move, Score.draw(), (move, move))], [Style()] * 2, "")
        lines = [table.row(0, width).plain.removeprefix("d1  draw  ") for width in range(11, 16)]
    assert lines == ["", "d2", "d2", "d2", "d2 d3"]
