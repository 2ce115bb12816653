"""Cutting lines into games: tagged records, bare moves, links and SuperXO transcripts."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from urllib.parse import unquote_plus

from inarow import game_names
from inarow.errors import quoted
from inarow_saves.record import clean_text
from inarow_saves.text.boards import split_board
from inarow_saves.text.clocks import find_clocks
from inarow_saves.text.decoding import MAX_LINE
from inarow_saves.text.draft import Draft
from inarow_saves.text.moves import squash
from inarow_saves.text.tagged import read_tags, split_result

_SUPERXO_GAME = "ultimate"
_SUPERXO_MOVE = re.compile(r"([XO])[\s,;]+(\w\w?[\s,;]+\w\w?)\.?", re.IGNORECASE)
_SUPERXO_SIDELESS = re.compile(r"[TMB][LMR][\s,;]+[TMB][LMR]\.?", re.IGNORECASE)
_SUPERXO_END = re.compile(r"winner[\s:,;]*([XO])|draw", re.IGNORECASE)
_SUPERXO_ASIDE = re.compile(r"(?:[XO]\s+won|draws)[\s:,;]+\d+|error:.*", re.IGNORECASE)
_SUPERXO_RESULTS = {"X": "1-0", "O": "0-1", "": "1/2-1/2"}
_LINK = re.compile(r"[?&]pos=([^\s&#<>)\]\"']*)", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,4}) ?[.):]")
# A position and its exact score, as test sets for solvers list them.
_SCORED = re.compile(r"([0-9]{4,})\s+(-[0-9]{1,2}|1?[0-9])")
_COMMENT = re.compile(r"\{[^{}]*\}")
_RULE = re.compile(r"[-=_*~]{3,}")
_CELL = re.compile(r'"((?:[^"]|"")*+)"')


def drafts(lines: Iterable[str | None]) -> Iterator[Draft]:
    """Each game in the lines, as soon as it is complete."""
    scanner = _Scanner()
    for number, text in enumerate(lines, 1):
        scanner.feed(number, text)
        yield from scanner.complete
        scanner.complete.clear()
    scanner.close()
    yield from scanner.complete


def _is_prose(text: str) -> bool:
    words = re.findall(r"[^\s,;]+", text)
    moves = sum(bool(re.fullmatch(r"\d+\.?|[A-Za-z]{2}", word)) for word in words)
    return bool(re.search(r"[^\W\d]{3}", text)) and moves <= len(words) * 2 / 3 - 0.1


def _is_column(draft: Draft) -> bool:
    """Whether the draft may be a transcript that has lost its column of X and O."""
    if draft.tags or draft.sides or not draft.moves:
        return False
    return bool(_SUPERXO_SIDELESS.fullmatch(draft.moves[-1][1]))


def _unwrap(text: str) -> str:
    """The line without the quotes and empty cells that a spreadsheet puts round it."""
    text = text.strip(",; \t")
    if text.startswith('"'):
        text = _CELL.sub(lambda cell: cell[1].replace('""', '"'), text).strip(",; \t")
    return text


class _Scanner:
    def __init__(self) -> None:
        self.complete: list[Draft] = []
        self._open: Draft | None = None
        self._begun = False
        self._comment: int | None = None

    def close(self) -> None:
        if self._open:
            if self._comment:
                self._open.fail(self._comment, "a comment is opened with { and never closed")
            self.complete.append(self._open)
        self._open = self._comment = None

    def _start(self, line: int) -> Draft:
        self.close()
        self._open, self._begun = Draft(line), True
        return self._open

    def _skip(self, line: int) -> None:
        """Reject a line that is too long, and with it any game that it is part of."""
        within = self._open if self._open and (self._open.tags or self._open.sides) else None
        (within or self._start(line)).fail(line, f"a line is at most {MAX_LINE:,} characters long")
        if not within:
            self.close()

    def feed(self, line: int, text: str | None) -> None:
        if text is None:
            self._skip(line)
            return
        text = _unwrap(clean_text(text))
        if text.startswith("["):
            text = self._tags(line, text)
        # Full-width letters and digits become plain ones, though not in names.
        text = unicodedata.normalize("NFKC", text).replace("\u2044", "/")
        if self._comment:
            comment, closed, text = text.partition("}")
            if self._open:
                self._open.add_clocks(find_clocks(comment))
            self._comment = None if closed else self._comment
        if not text or text.startswith(("#", "%", "//", "```")) or _RULE.fullmatch(text):
            return
        if not (self._transcript(line, text) or self._links(line, text)):
            self._moves(line, text)

    def _tags(self, line: int, text: str) -> str:
        tags, rest = read_tags(text)
        for name, value in tags:
            draft = self._open
            if not draft or draft.moves or draft.board or name.lower() in draft.tags:
                draft = self._start(line)
            draft.add_tag(line, name, value)
        if rest.startswith("[") and not self._comment and not _LINK.search(rest):
            draft = self._open if self._open and not self._open.moves else self._start(line)
            draft.fail(line, f'{quoted(rest)} is not a tag; write [Name "value"]')
            return ""
        return rest

    def _transcript(self, line: int, text: str) -> bool:
        draft = self._open
        if move := _SUPERXO_MOVE.fullmatch(text):
            if not draft or (draft.moves and not draft.sides):
                draft = self._start(line)
            draft.game = _SUPERXO_GAME
            draft.add_moves(line, move[2])
            if len(draft.sides) < len(draft.moves):
                draft.sides.append(move[1].upper())
            return True
        if _SUPERXO_ASIDE.fullmatch(text):
            return True
        if not draft or _LINK.search(text):
            return False
        if _is_column(draft) and _SUPERXO_SIDELESS.fullmatch(text):
            draft.game = _SUPERXO_GAME
            draft.add_moves(line, text)
            return True
        if not draft.sides and not (_is_column(draft) and _SUPERXO_END.fullmatch(text)):
            return False
        if end := _SUPERXO_END.fullmatch(text):
            draft.results.append((line, _SUPERXO_RESULTS[(end[1] or "").upper()]))
            self.close()
        else:
            draft.fail(line, f"{quoted(text)} is not a line of a transcript, such as X,TL,BR")
        return True

    def _links(self, line: int, text: str) -> bool:
        links = [(word, link) for word in text.split() if (link := _LINK.search(word))]
        for word, link in links:
            draft = self._open
            if not draft or draft.moves or not draft.tags:
                draft = self._start(line)
            draft.game = next((name for name in game_names() if squash(name) in squash(word)), None)
            board, moves = split_board(unquote_plus(link[1]))
            draft.board = (line, board) if board else None
            draft.add_moves(line, moves)
            self.close()
        return bool(links)

    def _board(self, line: int, board: str) -> None:
        """A board begins a game, unless the game's tags have."""
        draft = self._open
        if not draft or draft.moves or draft.board or "position" in draft.tags:
            draft = self._start(line)
        draft.board = line, board

    def _moves(self, line: int, text: str) -> None:
        board, text = split_board(text)
        if board:
            self._board(line, board)
        if not self._begun and _is_prose(_COMMENT.sub(" ", text)):
            return
        clocks = find_clocks(text)
        text, comment, _ = _COMMENT.sub(" ", text).partition("{")
        text, result = split_result(text.strip())
        if not (text or result or comment):
            if self._open:
                self._open.add_clocks(clocks)
            return
        numbered = _NUMBERED.match(text)
        draft = self._open
        if draft and draft.moves and numbered:
            # `1.` begins a game, and any later number carries one on.
            if int(numbered[1]) == 1 and not text.startswith("1.."):
                draft = self._start(line)
        elif not draft or (draft.moves and not draft.tags and text):
            draft = self._start(line)
        bare = not (draft.tags or draft.moves or draft.board)
        if bare and (scored := _SCORED.fullmatch(text)):
            draft.add_tag(line, "Score", scored[2])
            draft.add_moves(line, scored[1])
            self.close()
            return
        draft.add_moves(line, text)
        draft.add_clocks(clocks)
        if result:
            draft.results.append((line, result))
            self.close()
        elif comment:
            self._comment = line
