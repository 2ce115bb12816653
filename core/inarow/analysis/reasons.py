"""Why a bad move is bad, as one short phrase."""

from inarow.analysis.choice import Choice
from inarow.analysis.position import Position
from inarow.analysis.remark import Remark
from inarow.notation.cells import PLACE_WORDS
from inarow.score import Score


def reason_for(choice: Choice, remark: Remark) -> str:
    """The game's own reason if it gives one, and else what the board or the scores show."""
    position = Position.of(choice.game, choice.state)
    return (
        choice.game.explain(choice.state, choice.move, choice.best)
        or (position and _on_the_board(choice, position))
        or remark.reason
        or _by_the_scores(choice.score, choice.best_score)
    )


def _on_the_board(choice: Choice, position: Position) -> str:
    best, after = position.cell_of(choice.best), position.play(position.cell_of(choice.move))
    if best in position.wins(choice.side):
        return f"misses {position.goal} {_place(position, best)}"
    if wins := after.wins(after.turn):
        return f"allows {position.goal} {_place(position, wins[0])}"
    if forks := [cell for cell in after.playable if after.forks(cell)]:
        return f"allows a fork {_place(position, min(forks, key=position.move_to))}"
    return f"misses a fork {_place(position, best)}" if position.forks(best) else ""


def _place(position: Position, cell: int) -> str:
    if position.gravity:
        return f"in column {position.place(cell)[0] + 1}"
    name = position.name(cell)
    return f"in the {PLACE_WORDS[int(name) - 1]} cell" if name.isdigit() else f"at {name}"


def _by_the_scores(score: Score, best: Score) -> str:
    if best.proven and score.proven:
        return f"turns a {best} into a {score}"
    if score.proven:
        return f"leads to a forced {score}"
    if best.proven:
        return f"passes over a {'sure draw' if not best.value else best}"
    return f"lowers the expected score from {best} to {score}"
