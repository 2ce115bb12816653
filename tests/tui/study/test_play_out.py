from dataclasses import replace

import pytest

from inarow import Match, Score, load_game
from inarow_tui.study.play_out import Goal, PlayOut, Stage
from inarow_tui.study.playback import PAUSE
from tests.tui.solver import Solver, solved
from tests.tui.timer import FakeTimer

GAME = load_game("tictactoe")


@pytest.fixture
def solver():
    return Solver()


@pytest.fixture
async def play(solver):
    play = PlayOut(solver, FakeTimer())
    yield play
    play.close()


def pose(play, position):
    start = Match(GAME, position)
    play.pose(start, solved(GAME, start.state))


async def answer(play, move=None):
    play.answer(GAME.parse_move(move) if move else play.thought.move)
    await play.timer.advance(PAUSE)


async def test_a_win_is_solved_only_once_it_has_been_played_out(play):
    pose(play, "1 2")
    stages = []
    for _ in range(3):
        await answer(play)
        stages.append(play.stage)
    assert (play.goal, stages) == (Goal.WIN, [Stage.ASKING, Stage.ASKING, Stage.SOLVED])
    assert play.match.outcome.winner == play.side


async def test_a_draw_is_held_to_the_end(play):
    pose(play, "1")
    while play.stage is Stage.ASKING:
        await answer(play)
    assert (play.goal, play.stage, play.found) == (Goal.DRAW, Stage.SOLVED, 4)


async def test_a_wrong_move_is_refuted_and_only_it_is_taken_back(play):
    pose(play, "1")
    await answer(play, "5")
    before = play.match.position
    scores = play.thought.scores
    await answer(play, GAME.format_move(min(scores, key=scores.get)))
    await play.timer.advance(9 * PAUSE)
    assert play.stage is Stage.WRONG and play.shown.outcome.winner == play.side.other
    play.try_again()
    assert (play.stage, play.shown.position, play.found) == (Stage.ASKING, before, 1)


@pytest.mark.parametrize("position", ["1", "5", "1 2", "1 9", "5 2 1 9", "1 4 2 5"])
async def test_every_best_move_is_accepted_and_none_that_gives_the_result_away(play, position):
    for move, score in solved(GAME, Match(GAME, position).state).scores.items():
        pose(play, position)
        best = max(play.thought.scores.values())
        await answer(play, GAME.format_move(move))
        if score == best:
            assert play.stage is not Stage.WRONG
        elif score.value < best.value:
            assert play.stage is Stage.WRONG


async def test_a_move_with_a_poor_estimate_counts_once_it_is_proven(play):
    pose(play, "1 2")
    move = next(m for m, s in play.thought.scores.items() if s.is_win and m != play.thought.move)
    guessed = replace(play.thought, scores={**play.thought.scores, move: Score(0.1)})
    play.pose(play.match, guessed)
    await answer(play, GAME.format_move(move))
    assert (play.stage, play.found) == (Stage.ASKING, 1)


async def test_only_the_last_step_of_a_hint_gives_the_move_away(play):
    pose(play, "1")
    seen = []
    for _ in range(3):
        play.next_hint()
        seen.append((bool(play.picture().place), play.picture().hint, play.told))
    assert seen == [(False, None, False), (True, None, False), (False, 4, True)]


async def test_a_move_that_the_engine_cannot_check_is_taken_back(play, solver):
    pose(play, "1")
    solver.broken = True
    await answer(play, "5")
    assert (play.stage, play.shown.position) == (Stage.ASKING, "1")
    assert "the engine is gone" in play.notice
