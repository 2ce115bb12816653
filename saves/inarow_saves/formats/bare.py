"""Moves with no tags or header: a game a line, a move a line, scores, links and transcripts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from urllib.parse import unquote_plus

from inarow import InarowError, Player, game_names
from inarow.game import DRAW, WINS
from inarow_saves.formats import notations
from inarow_saves.formats.boards import UTTT_STATE, add_uttt_state
from inarow_saves.formats.decoding import Line
from inarow_saves.formats.draft import COMMENT, Draft, Form, Source, a_line_each, is_title
from inarow_saves.formats.notations import (
    GRID_CELL,
    OWN,
    ROW_COL,
    ULTIMATE,
    ZERO_BASED,
    is_gomoku,
)
from inarow_saves.formats.pgn import read_movetext
from inarow_saves.formats.replay import play
from inarow_saves.formats.tags import split_result
from inarow_saves.record import Record

LINK_TARGET = re.compile(r"[?&](?:pos|state(?==[0-9]{93}))=([^\s&#<>)\]\"']*)", re.IGNORECASE)

_SINGLE = re.compile(r"[0-9]|[a-z][0-9]{0,2}|[TMB][LMR]|black|white", re.IGNORECASE)
_PAIR = re.compile(r"[0-9]{1,2}[-,;\t ]+[0-9]{1,2}|[0-9]{2}")
_MAX_LINES = 1000
"""More than any game has moves."""
_SCORED = re.compile(r"([0-9]+)(?:\s+| *[,;] *)([-+][0-9]{1,2}|[12]?[0-9])")
_ANY_SCORED = re.compile(r"(\S+?)[\s,;]+([-+]?[0-9]{1,3})")
_SURELY_SCORED = re.compile(r"[0-9]{4}[^-]*[^0-9]1?[0-9]|[0-9]+[\s,;]+-[0-9]+")
_TRANSCRIPT_MOVE = re.compile(r"([XO])[\s,;]+((?:[0-9]|\w\w)[\s,;]+\w\w?)\.?", re.IGNORECASE)
_SIDELESS = re.compile(r"[TMB][LMR][\s,;]+[TMB][LMR]\.?", re.IGNORECASE)
_END = re.compile(r"winner[\s:,;]*([XO])|draw", re.IGNORECASE)
_WINNERS = {"X": WINS[Player.FIRST], "O": WINS[Player.SECOND], "": DRAW}


def _claims_moves(source: Source) -> bool:
    """Lines of one move each are one game. So are pairs of numbers, where a move is a pair."""
    kind = _kind_of_column(source)
    if kind is _PAIR:
        has_zero = any("0" in line.text for line in source.head)
        is_named = source.game and (source.game.name == ULTIMATE or has_zero)
        return not (is_named or source.notation in (GRID_CELL, ROW_COL))
    return kind is None


def format_list(record: Record) -> str:
    """The moves as a program's list, counted from 0. Ultimate's are OpenSpiel's actions."""
    match = record.match()
    if match.start:
        raise InarowError("a list cannot hold a game that begins from a board")
    if not notations.is_ours(match.game) or "swap2" in record.game:
        raise InarowError(f"the moves of {match.game.spec} have no numbers")
    if match.game.name != ULTIMATE:
        return f"{list(match.moves)}\n"
    actions = []
    for ply, move in enumerate(match.moves):
        grid, cell = divmod(move, 9)
        actions += [grid, cell] if notations.forced_grid(match.cut(ply)) is None else [cell]
    return f"{actions}\n"


def _kind_of_column(source: Source) -> re.Pattern[str] | None:
    """How a move is spelt, if most lines hold just one."""
    lines = [line for line in source.head if split_result(line.text)[0] or "-" in line.text]
    if source.are_openings or (len(lines) < 2 and source.form != COLUMN.name):
        return None
    has_pairs = not source.game or notations.has_rows(source.game)
    for kind in (_SINGLE, _PAIR) if has_pairs else (_SINGLE,):
        moves = sum(bool(kind.fullmatch(line.text)) for line in lines)
        results = sum(not split_result(line.text)[0] for line in lines if kind is _SINGLE)
        if moves and 4 * (moves + results) >= 3 * len(lines):
            return kind
    return None


def _read_column(source: Source) -> Iterator[Draft]:
    kind = _kind_of_column(source) or _SINGLE
    is_double_spaced = all(b.number > a.number + 1 for a, b in pairwise(source.head))
    draft, last = Draft(0), 0
    for line in source.body():
        before, result = split_result(line.text)
        is_result = bool(result and not before and draft.moves)
        if is_result and kind.fullmatch(line.text):  # As `0-1` may be a row and a column.
            is_result = "-" not in draft.movetext or _is_over(source, draft, kind) is True
        elif not is_result and draft.moves and line.number > last + 1:
            is_over = _is_over(source, draft, kind)
            if is_over or (is_over is None and len(draft.moves) > 1 and not is_double_spaced):
                yield draft
                draft = Draft(0)
        draft.line, draft.one_move_each, last = draft.line or line.number, True, line.number
        if result and is_result:
            draft.results.append((line.number, result))
            yield draft
            draft = Draft(0)
        elif kind.fullmatch(line.text):
            draft.add_moves(line.number, line.text)
        else:
            draft.fault = draft.fault or Draft.stray(line, "one move, as the other lines are").fault
    if draft.line:
        yield draft


def _is_over(source: Source, draft: Draft, kind: re.Pattern[str]) -> bool | None:
    """Whether the moves end a game in every reading that they fit. None if they fit none."""
    has_zero = any(line.text == "0" for line in source.head)
    ways = [GRID_CELL, ROW_COL] if kind is _PAIR else [ZERO_BASED if has_zero else OWN]
    # Loose digits may fit Ultimate by chance, and Connect Four's cells always fit Gomoku.
    games = [g for g in notations.every_game() if g.name != ULTIMATE or kind is _PAIR]
    ends: list[bool] = []
    for game in [source.game] if source.game else games:
        for way in [source.notation] if source.notation else ways:
            is_worth_trying = len(draft.moves) < _MAX_LINES and not (ends and is_gomoku(game))
            with suppress(InarowError):
                if is_worth_trying and way.suits(game):
                    ends.append(play(draft, game, way).match.outcome is not None)
    return all(ends) if ends else None


def _has_scores(source: Source) -> bool:
    texts = [COMMENT.sub(" ", line.text).strip() for line in source.head]
    if len(texts) == 1 and re.fullmatch("[0-9]+ *[,;] *[1-9]", texts[0]):
        return False  # By itself, `4453,2` is five moves.
    return any(_SCORED.fullmatch(text) and _SURELY_SCORED.fullmatch(text) for text in texts)


def _read_score(source: Source, line: Line) -> Draft | None:
    text, draft = COMMENT.sub(" ", line.text).strip(), Draft(line.number)
    if scored := (_ANY_SCORED if source.form else _SCORED).fullmatch(text):
        draft.add_tag(line.number, "Score", scored[2])
        draft.add_moves(line.number, scored[1])
    return draft if scored else None


def _has_link(line: Line) -> bool:
    """Whether the line holds a link to a position, other than in a comment."""
    return bool(LINK_TARGET.search(COMMENT.sub(" ", line.text).partition("{")[0]))


def _claims_links(source: Source) -> bool:
    return any(map(_has_link, source.top[: len(source.titles) + 1]))


def _read_links(source: Source) -> Iterator[Draft]:
    has_begun = False
    for line in source.lines():
        if not line.is_filler and _has_link(line):
            has_begun = True
            links = ((word, LINK_TARGET.search(word)) for word in line.text.split())
            yield from (_link(line.number, word, found[1]) for word, found in links if found)
        elif not line.is_filler and (has_begun or not is_title(line)):
            yield Draft.stray(line, LINK.title)


def _link(number: int, link: str, target: str) -> Draft:
    draft, position = Draft(number), unquote_plus(target)
    if UTTT_STATE.fullmatch(position):
        add_uttt_state(draft, number, position)
        return draft
    squash = notations.squash
    draft.game = next((name for name in game_names() if squash(name) in squash(link)), None)
    board, moves = notations.split_board(position)
    draft.board = (number, board) if board else None
    draft.add_moves(number, moves)
    return draft


def _claims_transcript(source: Source) -> bool:
    texts = [line.text for line in source.head[:2]]
    if any(map(_TRANSCRIPT_MOVE.fullmatch, texts)):
        return True
    is_sideless = len(texts) == 2 and _SIDELESS.fullmatch(texts[0]) and not source.are_openings
    return bool(is_sideless and (_SIDELESS.fullmatch(texts[1]) or _END.fullmatch(texts[1])))


def _read_transcripts(source: Source) -> Iterator[Draft]:
    """SuperXO's: `X,TL,BR` lines, with or without the sides, then `Winner: X` or `Draw`."""
    draft = None
    for line in source.body():
        draft = draft or Draft(line.number, game=ULTIMATE, notation=OWN, one_move_each=True)
        end, (before, result) = _END.fullmatch(line.text), split_result(line.text)
        if move := _TRANSCRIPT_MOVE.fullmatch(line.text):
            draft.add_moves(line.number, move[2])
            if len(draft.sides) == len(draft.moves) - 1:
                draft.sides.append(move[1].upper())
        elif _SIDELESS.fullmatch(line.text):
            draft.add_moves(line.number, line.text)
        elif end or (result and not before):
            stated = _WINNERS[(end[1] or "").upper()] if end else result
            draft.results.append((line.number, str(stated)))
            yield draft
            draft = None
        else:
            draft.fault = draft.fault or Draft.stray(line, "a move such as X,TL,BR").fault
            if not draft.moves and is_title(line):
                yield draft
                draft = None
    if draft:
        yield draft


LINK = Form("link", "a link", _claims_links, _read_links)
SUPERXO = Form("superxo", "a SuperXO transcript", _claims_transcript, _read_transcripts)
SCORES = a_line_each("scores", "a position and its score", _read_score)._replace(claims=_has_scores)
COLUMN = Form("column", "one move a line", _kind_of_column, _read_column, is_bare=True)
MOVES = Form("moves", "moves", _claims_moves, lambda s: read_movetext(s, s.body(True), None), True)
