"""What the review screen says."""

from collections.abc import Sequence

from textual.content import Content

from inarow import Game
from inarow.analysis.review import Judgement, Verdict
from inarow_tui.players.seats import result_words
from inarow_tui.review.controller import ReviewController
from inarow_tui.review.drill import Drill, Stage
from inarow_tui.review.keys import GO_ON
from inarow_tui.ui.keymap import Keymap
from inarow_tui.ui.keys import STEP_ON

TONES = {
    Verdict.BEST: "$success",
    Verdict.GOOD: "$success",
    Verdict.INACCURACY: "$accent",
    Verdict.MISTAKE: "$warning",
    Verdict.BLUNDER: "$error",
    Verdict.MISSED_WIN: "$error",
}
ABOUT = (
    'The board shows the score of every move for the side to play. "win in 5", or W5, is proven. '
    '"~62%" is an estimated share of the points, and W, D and L are the chances of a win, a '
    "draw and a loss between strong players.\n\n"
    "The bottom line judges the move just played. In the list, ?! is an inaccuracy, ? a mistake, "
    f"?? a blunder and {Verdict.MISSED_WIN.sign} a missed win.\n\n"
    "The graph rises where the first player stood better. Dots under it are turning points. "
    "Beside each name is that side's accuracy."
)


def _verdict(game: Game, judged: Judgement) -> Content:
    move = game.format_move(judged.move)
    lead = f"{move}{judged.verdict.sign} {judged.verdict.capitalize()}"
    return Content.assemble(
        (lead, f"bold {TONES[judged.verdict]}"),
        f": {judged.reason}." if judged.reason else (f" ({judged.score}).", "$muted"),
    )


def percents(chances: Sequence[float]) -> list[int]:
    """Whole numbers that add up to 100. An estimate rules nothing out, so none is 0."""
    percents = [max(1, round(100 * chance)) for chance in chances]
    percents[percents.index(max(percents))] += 100 - sum(percents)
    return percents


def status(controller: ReviewController, keymap: Keymap) -> Content:
    """The verdict on the move just played."""
    game, judged = controller.match.game, controller.judgement
    where = "Side line" if controller.side_line else f"Move {controller.ply}"
    if not controller.shown.moves:
        advice = f"  {keymap.name(STEP_ON)} steps forward."
        return Content.assemble(("The start", "bold"), (advice, "$muted"))
    if not judged:
        return Content.assemble((where, "bold"), ("  Judging…", "$muted"))
    return Content.assemble((f"{where}  ", "bold"), _verdict(game, judged))


def advice(controller: ReviewController) -> Content:
    """What would have been better, and the best line from here."""
    game, thought, judged, lines = (
        controller.match.game,
        controller.thought,
        controller.judgement,
        [],
    )
    if judged and judged.verdict.bad:
        better = f"{game.format_move(judged.best)}, {judged.best_score}"
        lines.append(Content.assemble(("Better: ", "$muted"), (better, "$success")))
    if outcome := controller.shown.outcome:
        ending = "Draw" if outcome.winner is None else f"{game.sides[outcome.winner]} wins"
        lines.append(
            Content.styled(
                ending if controller.side_line else result_words(controller.record), "bold"
            )
        )
    elif thought:
        side = game.sides[controller.shown.turn]
        lines.append(Content.assemble((f"For {side}: ", "$muted"), (f"{thought.score}", "bold")))
        if (score := thought.score) and not score.proven and score.chances:
            odds = "W {}% D {}% L {}%".format(*percents(score.chances))
            lines[-1] = Content.assemble((f"{side}: ", "$muted"), (odds, "bold"))
        line = " ".join(map(game.format_move, thought.line))
        lines.append(Content.assemble(("Line: ", "$muted"), line))
    return Content("\n").join(lines)


def drill_status(controller: ReviewController, drill: Drill) -> Content:
    game, puzzle = controller.match.game, drill.puzzle
    if drill.stage is Stage.ASKING:
        name, move = controller.record.seats[puzzle.side].name, game.format_move(puzzle.move)
        played = f"  {name} played {move}{puzzle.verdict.sign} here."
        return Content.assemble(("Find a better move.", "bold"), (played, "$muted"))
    if drill.attempt is None:
        best = f"{game.format_move(puzzle.best)} was best"
        return Content.assemble((best, "bold"), f" ({puzzle.best_score}).")
    attempt = drill.attempt
    move = game.format_move(attempt.move)
    if drill.stage is Stage.SOLVED:
        praise = "is the best move" if attempt.move == puzzle.best else "is as good as the best"
        return Content.assemble((" Right ", "bold reverse $success"), f" {move} {praise}.")
    reason = attempt.reason or "is not as good as the best"
    return Content.assemble((" No ", "bold reverse $error"), f" {move} {reason}.")


def drill_advice(drill: Drill, keymap: Keymap) -> Content:
    key = keymap.name(GO_ON)
    what_next = {Stage.ASKING: "Play your move.", Stage.WRONG: f"{key} tries again."}
    return Content.assemble(
        (f"Mistake {drill.number + 1} of {len(drill.puzzles)}\n", "bold"),
        (what_next.get(drill.stage, f"{key} goes on."), "$muted"),
    )
