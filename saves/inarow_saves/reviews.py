"""The engine's thoughts about stored games, so that a review reopens complete.

Thoughts are kept and not verdicts, which are quick to work out again. The moves are kept with
them, since the game may be undone or played on afterwards.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from inarow import Player, Review, Termination, Thought
from inarow.coach.general import coach_for
from inarow.coach.verdict import best_of
from inarow.game import side_name
from inarow.packing import PackedThought, pack_thought, unpack_thought
from inarow.wording import sentences
from inarow_saves.mistakes import keep_mistakes
from inarow_saves.record import Record
from inarow_saves.store import Store

COACH = 2
"""The version of the judging. Raise it to have stored reviews and summaries made again."""

_DAMAGE = (
    msgspec.ValidationError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    RecursionError,
)
_GIVING_UP: dict[Termination | None, str] = {
    Termination.RESIGNATION: "resigned",
    Termination.AGREEMENT: "agreed to a draw",
    Termination.TIME: "ran out of time",
    Termination.DESERTION: "left the game",
}
_MAX_PLIES = 100_000
_SELECT = "SELECT data FROM reviews WHERE game_id = ?"


@dataclass(frozen=True)
class Summary:
    """What lists and plots need of a finished review. Each pair is indexed by side."""

    accuracy: tuple[float | None, float | None]
    motifs: tuple[dict[str, int], dict[str, int]]
    """How many of the side's bad moves have each motif."""


def load_review(store: Store, record: Record) -> Review:
    """The game's review, with every stored thought that still applies and can be read.

    Those of an earlier coach are pending, and are used until they are analysed again.
    """
    review = Review(record.match())
    for text in _texts(store, record):
        with suppress(*_DAMAGE):
            _fill(review, record.start, json.loads(text))
    return review


def save_review(store: Store, record: Record, review: Review) -> None:
    """Keep the review, if the game is in the store; once complete, its summary and mistakes."""
    if not review.thoughts:
        return
    game = review.game
    data = {
        "game": game.spec,
        "start": record.start,
        "moves": _spelt(review),
        "thoughts": {ply: pack_thought(game, thought) for ply, thought in review.searched.items()},
        "checks": {ply: pack_thought(game, thought) for ply, thought in review.checks.items()},
        "coach": COACH,
        "deep": review.deep,
        "outdated": sorted(review.outdated),
    }
    with store.backlog.batch():
        text = msgspec.json.encode(data).decode()
        store.backlog.put_for_game(_write, record, text, durable=False)
        if not review.pending():
            summary = record.moves, _summary(review), review.deep
            store.backlog.put_for_game(_write_summary, record, summary, durable=False)
            keep_mistakes(store, record, review)


def finished_review(store: Store, record: Record, deep: bool = False) -> Review:
    """The game's whole review. What the store lacks is worked out in this process, and kept."""
    from inarow.coach.analyst import complete_review

    review = load_review(store, record)
    if deep:
        review.deepen()
    if review.pending() or not load_summaries(store, [record.id], oldest=COACH):
        save_review(store, record, complete_review(review))
    return review


def story_of(record: Record, review: Review, you: Player | None = None) -> str:
    """The review's story, and what a side gave up if the game ended before its last move."""
    standing, verb = review.standing(len(review.moves)), _GIVING_UP.get(record.ended_by)
    if standing is None or verb is None or review.pending():
        return review.story_for(you)
    ending = ""
    for side, score in zip(Player, (standing, -standing), strict=True):
        has_lost = record.winner == side.other
        is_drawn = score.proven and not score.value
        if (score.is_win and record.winner != side) or (is_drawn and has_lost):
            who = "You" if side == you else side_name(review.game, review.states[-1], side)
            ending = f"{who} {verb} in a {'drawn' if is_drawn else 'won'} position"
            ending += f"{_way_on(review, side)}."
    return sentences(review.story_for(you), ending)


def _way_on(review: Review, side: Player) -> str:
    """The side's best move in the last position, as a clause, if it is that side's turn."""
    game, state, thought = review.game, review.states[-1], review.thoughts.get(len(review.moves))
    if game.turn(state) != side or not (thought and thought.scores):
        return ""
    move, score = best_of(thought)
    return f", where {coach_for(game).name_of(state, move)} gives a {score}"


def key_moment_comments(store: Store, record: Record) -> dict[int, str]:
    """For each key moment's ply, a comment to stand after the move."""
    review = finished_review(store, record)
    return {
        judged.ply: f"{judged.verdict.capitalize()}. {judged.advice}"
        if judged.verdict.bad
        else judged.advice
        for judged in review.judgements
        if judged.ply in review.lessons
    }


def load_summaries(store: Store, ids: Iterable[int | None], oldest: int = 1) -> dict[int, Summary]:
    """Those of the games that have a finished review. No review is read.

    An earlier coach's summary stands in until the review is made again, unless `oldest` bars it.
    """
    query = "SELECT first_accuracy, second_accuracy, motifs FROM summaries WHERE game_id = ?"
    found = {}
    for id in filter(None, ids):
        for first, second, motifs in store.database.read(f"{query} AND coach >= ?", [id, oldest]):
            with suppress(*_DAMAGE):
                fields = {"accuracy": (first, second), "motifs": json.loads(motifs)}
                found[id] = msgspec.convert(fields, Summary)
    return found


def _summary(review: Review) -> Summary:
    bad = [judged for judged in review.judgements if judged.verdict.bad and judged.motif]
    first, second = (Counter(str(j.motif) for j in bad if j.side == side) for side in Player)
    return Summary((review.accuracy(Player.FIRST), review.accuracy(Player.SECOND)), (first, second))


def _write(connection: sqlite3.Connection, game_id: int, text: str) -> None:
    for (stored,) in connection.execute(_SELECT, [game_id]).fetchall():
        with suppress(*_DAMAGE):
            text = json.dumps(_merged(json.loads(text), json.loads(stored)), separators=(",", ":"))
    query = "REPLACE INTO reviews (game_id, data) SELECT id, ? FROM games WHERE id = ?"
    connection.execute(query, [text, game_id])


def _merged(ours: Any, theirs: Any) -> Any:
    """Our review, with the thoughts of the stored one that it lacks or that went deeper."""
    if any(ours[key] != theirs[key] for key in ("game", "start", "coach")):
        return ours
    deep = ours["deep"] or theirs["deep"] is True
    thoughts = {}
    checks: dict[str, Any] = {}
    effort: dict[int, int] = {}
    for data in theirs, ours:
        for key, thought in data["thoughts"].items():
            ply = int(key)
            spent = 1 + (data["deep"] is True) - (ply in data["outdated"])
            if data["moves"][:ply] == ours["moves"][:ply] and spent >= effort.get(ply, 0):
                same = checks.get(key) if spent == effort.get(ply) else None
                checks[key] = data["checks"].get(key, same)
                thoughts[key], effort[ply] = thought, spent
    outdated = sorted(ply for ply, spent in effort.items() if spent < 1 + deep)
    checks = {key: checked for key, checked in checks.items() if checked}
    return ours | {"thoughts": thoughts, "checks": checks, "deep": deep, "outdated": outdated}


def _write_summary(
    connection: sqlite3.Connection, game_id: int, value: tuple[Sequence[str], Summary, bool]
) -> None:
    """Nothing is written if the game has been played on since, or another app has gone deeper."""
    moves, summary, deep = value
    query = "SELECT data FROM reviews JOIN summaries USING (game_id) WHERE game_id = ?"
    for (text,) in connection.execute(f"{query} AND coach = ?", [game_id, COACH]).fetchall():
        with suppress(*_DAMAGE):
            if json.loads(text)["deep"] and not deep:
                return
    stored = json.dumps(moves, separators=(",", ":"))
    connection.execute(
        "REPLACE INTO summaries SELECT id, ?, ?, ?, ? FROM games WHERE id = ? AND moves = ?",
        [COACH, *summary.accuracy, json.dumps(summary.motifs), game_id, stored],
    )


def _texts(store: Store, record: Record) -> list[Any]:
    if waiting := store.backlog.waiting_for_game(_write, record):
        return [waiting]
    return [text for (text,) in store.database.read(_SELECT, [store.backlog.current(record).id])]


def _spelt(review: Review) -> list[str]:
    return [review.game.format_move(move) for move in review.moves]


def _fill(review: Review, start: str, data: Any) -> None:
    game, moves = review.game, _spelt(review)
    if data["game"] != game.spec or data.get("start", "") != start:
        return
    review.deep = data.get("deep") is True
    # A small game's thoughts are exact and whole, whichever coach asked for them.
    all_outdated = data.get("coach") != COACH and not game.small
    for ply in review.pending():
        if data["moves"][:ply] == moves[:ply]:
            with suppress(*_DAMAGE):
                state = review.states[ply]
                thought = _unpacked(review, ply, data["thoughts"])
                if len(thought.scores) == len(game.moves(state)) and _is_plausible(thought):
                    review.add(ply, thought, _checks(review, ply, data))
                    if all_outdated or ply in data.get("outdated", ()):
                        review.outdated.add(ply)


def _unpacked(review: Review, ply: int, thoughts: Any) -> Thought:
    packed = msgspec.convert(thoughts[str(ply)], PackedThought)
    return unpack_thought(review.game, review.states[ply], packed)


def _checks(review: Review, ply: int, data: Any) -> Thought | None:
    """The stored checks of a move, unless another move has been played there since."""
    with suppress(*_DAMAGE):
        checks = _unpacked(review, ply, data["checks"])
        if data["moves"][ply] == review.game.format_move(review.moves[ply]):
            return checks if _is_plausible(checks) else None
    return None


def _is_plausible(thought: Thought) -> bool:
    """Whether every number is of the kind and size that an engine gives."""
    effort = (thought.depth, thought.nodes, thought.seconds)
    return all(spent >= 0 for spent in effort) and all(
        -1 <= score.value <= 1 and 0 <= score.plies <= _MAX_PLIES and 0 <= (score.draws or 0) <= 1
        for score in thought.scores.values()
    )
