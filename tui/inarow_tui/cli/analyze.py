"""`inarow analyze`."""

from __future__ import annotations

import json
import textwrap
from typing import TYPE_CHECKING, Annotated, Any

import typer

from inarow import Judgement, Player, Review, Score, Verdict
from inarow.coach.general import coach_for, states_along
from inarow.game import side_name
from inarow_tui.cli.options import FileGame, Source, TextFormat, note_engine

if TYPE_CHECKING:
    from inarow_saves import Record

_SCORE_WIDTH = len("loss in 10")
_WIDTH = 79


def analyze(
    source: Source = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON object a game.")] = False,
    game: FileGame = None,
    format: TextFormat = None,
    deep: Annotated[bool, typer.Option("--deep", help="Search each position for longer.")] = False,
) -> None:
    """Judge every move of a game, and give its key moments."""
    from inarow_saves import Store
    from inarow_saves.reviews import finished_review, load_review
    from inarow_tui.cli.source import find_games

    with Store() as store:
        records, rejected = find_games(source, game, store, format)
        for number, record in enumerate(records):
            if deep or load_review(store, record).pending():
                note_engine(record.match().game, "analyst")
            review = finished_review(store, record, deep)
            if as_json:
                print(json.dumps(_game_json(record, review)), flush=True)
            else:
                gap = "\n" if number else ""
                print(gap + "\n".join(_game_text(record, review)), flush=True)
    raise typer.Exit(int(rejected > 0))


def _game_text(record: Record, review: Review) -> list[str]:
    game = review.game
    lines = [f"{game.title}: {record.first.name} v {record.second.name}, {record.result}", ""]
    side_width = max(map(len, game.sides))
    move_width = max((len(judged.move_label) for judged in review.judgements), default=0) + 2
    for judged in review.judgements:
        move = judged.move_label + judged.verdict.sign
        lead = f"{judged.ply:>3}. {game.sides[judged.side]:{side_width}} {move:{move_width}}  "
        line = f"{lead}{judged.score!s:{_SCORE_WIDTH}}  {judged.verdict}"
        if judged.verdict.bad:
            better = f"best was {judged.best_label} ({judged.best_score})"
            lines += [f"{line}; {better}", " " * len(lead) + judged.reason]
        else:
            lines.append(line)
    lines += [""] if review.judgements else []
    lines += _key_moments_text(record, review)
    for side in Player:
        accuracy = review.accuracy(side)
        facts = ["no moves" if accuracy is None else f"accuracy {accuracy:.0f}%"]
        counts = _counts(review, side).items()
        facts += [f"{verdict} {count}" for verdict, count in counts if verdict.bad and count]
        name, colour = record.seats[side].name, side_name(game, record.match().state, side)
        who = name if name == colour else f"{name} ({colour})"
        lines.append(f"{who}: {', '.join(facts)}")
    return lines


def _key_moments_text(record: Record, review: Review) -> list[str]:
    from inarow_saves.reviews import story_of

    game, label, lines = review.game, coach_for(review.game).label, []
    if story := story_of(record, review):
        lines += [*textwrap.wrap(story, _WIDTH), ""]
    for number, judged in enumerate(filter(None, map(review.judgement, review.lessons)), 1):
        move = f"{game.sides[judged.side]} {judged.move_label}{judged.verdict.sign}"
        motif = f" ({judged.motif.label.lower()})" if judged.motif else ""
        lines.append(f"Key moment {number}: move {judged.ply}, {move}{motif}")
        lines.append(_indented(judged.advice))
        if len(judged.line) > 1:
            states = states_along(game, review.states[judged.ply - 1], judged.line)
            lines.append(_indented(f"Line: {' '.join(map(label, states, judged.line))}"))
        lines.append("")
    return lines


def _indented(text: str) -> str:
    return textwrap.indent(textwrap.fill(text, _WIDTH - 2, break_on_hyphens=False), "  ")


def _counts(review: Review, side: Player) -> dict[Verdict, int]:
    verdicts = [judged.verdict for judged in review.judgements if judged.side == side]
    return {verdict: verdicts.count(verdict) for verdict in Verdict}


def _game_json(record: Record, review: Review) -> dict[str, Any]:
    from inarow_saves.reviews import story_of

    def side_json(side: Player) -> dict[str, Any]:
        accuracy = review.accuracy(side)
        return {
            "name": record.seats[side].name,
            "accuracy": None if accuracy is None else round(accuracy, 1),
            "verdicts": _counts(review, side),
        }

    return {
        "id": record.id,
        "game": record.game,
        "result": record.result,
        "first": side_json(Player.FIRST),
        "second": side_json(Player.SECOND),
        **review_json(review),
        "story": story_of(record, review),
    }


def review_json(review: Review) -> dict[str, Any]:
    """The part of a game's JSON that needs no record."""
    return {
        "turning_points": review.turning_points,
        "lessons": review.lessons,
        "story": review.story,
        "moves": [_move_json(review, judged) for judged in review.judgements],
    }


def _move_json(review: Review, judged: Judgement) -> dict[str, Any]:
    return {
        "ply": judged.ply,
        "side": judged.side.name.lower(),
        "move": review.game.format_move(judged.move),
        "verdict": judged.verdict,
        "score": _score_json(judged.score),
        "best": review.game.format_move(judged.best),
        "best_score": _score_json(judged.best_score),
        "reason": judged.reason,
        "accuracy": round(judged.accuracy, 1),
        "advice": judged.advice,
        "recommended": [review.game.format_move(move) for move in judged.recommended],
        "motif": judged.motif,
        "cells": judged.cells,
        "line": [review.game.format_move(move) for move in judged.line],
    }


def _score_json(score: Score) -> dict[str, Any]:
    value = round(score.value, 3)
    return {"text": str(score), "value": value, "proven": score.proven, "plies": score.plies}
