"""Make Connect Four's repertoire. In `core/`: `python -m tools.openings > openings.tsv`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from inarow import Match, Player, Thought
from inarow.coach.analyst import Reviewer
from inarow.coach.general import coach_for
from inarow.coach.openings import Opening, position_key
from inarow.coach.verdict import SHORT, Choice, best_of
from inarow.game import Move, State
from inarow.games.connect4 import Connect4
from inarow.games.lines.position import Position

GAME = Connect4()
_WHOLE_TURNS = {Player.FIRST: 4, Player.SECOND: 2}
"""For so many of its own moves, a side has an answer to everything."""
_LEAST_ODDS, _MOST_TURNS = 0.003, 8
"""After those it goes on only along the lines that are likely."""
_CARELESS = 0.1
"""What is left of the odds of a move that loses within two."""
_TRAP_PLIES, _TRAP_BEAM, _TRAPS_OF_A_KIND = 11, 120, 2

Lines = dict[str, tuple[Match, float]]
"""By a position's key: the likeliest way to it, and the odds of all the ways."""


@cache
def _think(state: State) -> Thought:
    return Reviewer(GAME).think(state)


def _after(match: Match, move: Move) -> Match:
    match = match.copy()
    match.play(move)
    return match


def _key(match: Match) -> str:
    return position_key(GAME, match.state)


def _habits(match: Match) -> dict[Move, float]:
    """How likely a casual player is to make each move: by its open lines, and with some care."""
    position, scores = Position.of(GAME, match.state), _think(match.state).scores
    weights = {
        move: (1 + position.open_lines(position.cell_of(move))) ** 2
        * (_CARELESS if score.is_loss and score.moves <= 2 else 1)
        for move, score in scores.items()
    }
    return {move: weight / sum(weights.values()) for move, weight in weights.items()}


def _replies(lines: Lines) -> Lines:
    """The unfinished positions one move on, the likeliest first."""
    ways = [
        (after, odds * share)
        for match, odds in lines.values()
        for move, share in _habits(match).items()
        if not (after := _after(match, move)).outcome
    ]
    return _joined(ways)


def _joined(ways: list[tuple[Match, float]]) -> Lines:
    lines: Lines = {}
    for match, odds in sorted(ways, key=lambda way: -way[1]):
        first, known = lines.get(key := _key(match), (match, 0))
        lines[key] = first, known + odds
    return dict(sorted(lines.items(), key=lambda line: -line[1][1]))


def repertoire(side: Player) -> Iterator[Opening]:
    lines = _joined([(Match(GAME), 1)])
    lines = _replies(lines) if side is Player.SECOND else lines
    for turn in range(1, _MOST_TURNS + 1):
        reached: list[tuple[Match, float]] = []
        keys: set[str] = set()
        for match, odds in lines.values():
            if turn > _WHOLE_TURNS[side] and odds < _LEAST_ODDS:
                continue
            known = [move for move in GAME.moves(match.state) if _key(_after(match, move)) in keys]
            opening = Opening.of(match, _think(match.state), known)
            yield replace(opening, odds=odds)
            if not (after := _after(match, GAME.parse_move(opening.move))).outcome:
                reached.append((after, odds))
                keys.add(_key(after))
        lines = _replies(_joined(reached))


def traps() -> Iterator[Opening]:
    """The likeliest short losses between casual players: how to avoid each, and to spring it."""
    lines, found = _joined([(Match(GAME), 1)]), []
    for _ in range(_TRAP_PLIES):
        lines = dict(list(_replies(lines).items())[:_TRAP_BEAM])
        for match, odds in lines.values():
            thought, habits = _think(match.state), _habits(match)
            best = best_of(thought)[1]
            falls = [m for m, s in thought.scores.items() if s.is_loss and 4 <= s.plies <= SHORT]
            is_sound = best.is_win or (match.turn is Player.SECOND and best.plies > 2 * SHORT)
            if falls and is_sound and best.plies > SHORT:
                move = max(falls, key=habits.__getitem__)
                found.append((odds, odds * habits[move], match, move))
    kinds: Counter[object] = Counter()
    for odds, odds_of_fall, match, move in sorted(found, key=lambda trap: -trap[1]):
        thought, after = _think(match.state), _after(match, move)
        coach, following = coach_for(GAME), _think(after.state)
        warning = coach.warn(Choice.of(GAME, match.state, move, thought, following))
        kinds[kind := (match.turn, warning.motif, thought.scores[move].plies)] += 1
        if kinds[kind] <= _TRAPS_OF_A_KIND:
            guard, spring = Opening.of(match, thought), Opening.of(after, following)
            fall = coach.name_of(match.state, move)
            why = f"{guard.why} The common trap is {fall}. {warning.advice}"
            yield replace(guard, why=why, odds=max(odds, _LEAST_ODDS))
            why = f"{fall} falls into a common trap. {spring.why}"
            yield replace(spring, why=why, odds=max(odds_of_fall, _LEAST_ODDS))


def main() -> None:
    openings = {opening.key: opening for side in Player for opening in repertoire(side)}
    for trap in traps():
        known = openings.get(trap.key)
        if known is None:
            openings[trap.key] = replace(trap, is_trap=True)
        elif same := [t for t in (trap, trap.mirrored()) if _is_same(t, known)]:
            odds = max(known.odds, trap.odds)
            openings[trap.key] = replace(known, why=same[0].why, odds=odds, is_trap=True)
    for opening in sorted(openings.values(), key=lambda o: (-o.odds, len(o.position), o.position)):
        print(opening.to_line())


def _is_same(one: Opening, other: Opening) -> bool:
    return (one.match().state, one.move) == (other.match().state, other.move)


if __name__ == "__main__":
    main()
