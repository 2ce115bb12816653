"""Our own records, after PGN: tags, then moves with their comments, side lines and result."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from inarow import InarowError, Match, Player, load_game
from inarow.registry import GAMES
from inarow.spec import split_spec
from inarow.wording import quoted
from inarow_saves.formats import tags as tagging
from inarow_saves.formats.decoding import LINE_TOO_LONG, Line, plain
from inarow_saves.formats.draft import COMMENT, MAX_GAME_LENGTH, Draft, Form, Source, is_title
from inarow_saves.formats.notations import GOMOKU, is_ours, split_board
from inarow_saves.formats.tags import format_tag, read_tags, split_clocks, split_result
from inarow_saves.record import Record, clean_text
from inarow_saves.tree import GameTree, Node

MAX_DEPTH = 250
"""Of side lines within side lines."""
MOVE_NUMBER = re.compile(r"([0-9]{1,4}) ?(?:\.+|[):])(?!\Z)")

_TAG_LINE = re.compile(r'(?<![^\r\n])[ \t,;"]*+\[ *\w+[ :=]*"')
_BROKEN_TAG = re.compile(r"\[\s*[^\W\d]{2}(?!.*\]\()")
"""But not a link in Markdown."""
_MARK = re.compile(r"[{();]")
_MARK_AS_WORD = re.compile(r"\{|(?<!\S)[()](?!\S)")
_BRACKETED = re.compile(r"[\[(][-0-9,;\s\[\]()]*+\.?")
_ONE_LIST = re.compile(r"[\[(]*+[-0-9,;\s]*+[\]),;.\s]*+")
_PAIR = re.compile(r"[\[(]\s*([0-9]+)[,;\s]+([0-9]+)\s*[\])][,;]?")
_PROSE = re.compile(r"\b(?!draw\b|black\b|white\b)[^\W\d]{3}", re.IGNORECASE)
_PLAYOK = re.compile(r"61,([0-9]+)\b")
_WIDTH = 79
_GLUE = "\0"
"""Holds words together while the lines are wrapped."""


def has_tags(source: Source) -> bool:
    return any(_tags_in(line)[0] for line in source.head[:1]) or bool(_TAG_LINE.search(source.text))


def _tags_in(line: Line) -> tuple[list[tuple[str, str]], str]:
    return read_tags(line.unwrapped) if line.text[0] == "[" else ([], "")


def read_records(source: Source, forms: Sequence[Form]) -> Iterator[Draft]:
    """Below its tags, a record has moves, or a game in one of the `forms`."""
    for head, body in _records(source):
        if head.tags and body and not body[0].text.startswith(("1. ", "1... ")):
            part = source.part(body, source.named_game(head))
            if form := next((f for f in forms if source.form or f.claims(part)), None):
                for draft in form.read(part):
                    draft.tags, draft.fault = head.tags | draft.tags, head.fault or draft.fault
                    draft.form = draft.form or form.title
                    yield draft
                continue
        _read_playok(head, body)
        head.may_end_early = True
        for draft in read_movetext(source, body, head):
            if not draft.tags and not MOVE_NUMBER.match(draft.movetext):
                draft.fail(draft.line, "this line has no tags, in a file of records with tags")
            yield draft


def _records(source: Source) -> Iterator[tuple[Draft, list[Line]]]:
    """Each run of tags, with the lines below it."""
    head, body = Draft(0), list[Line]()
    has_moves = in_comment = is_shifted = False
    for line in source.body(fillers=True):
        tags, rest = _tags_in(line)
        if tags or (not in_comment and _BROKEN_TAG.match(line.text)):
            if has_moves or in_comment or (tags and tags[0][0].lower() in head.tags):
                yield head, body
                head, has_moves, in_comment = Draft(0), False, False
            if not head.line:
                head.line, body = line.number, []  # A comment above the tags is about the file.
            if not tags:
                head.fail(line.number, f'{quoted(line.text)} is not a tag; write [Name "value"]')
            for name, value in tags:
                head.add_tag(line.number, name, value)
            is_shifted = line.raw[0] == ";"  # By a spreadsheet's empty column.
            if not rest or not (line := Line.of(line.number, rest)).text:
                continue
        if not in_comment and line.raw[0] == ";" and not is_shifted:
            continue
        if in_comment or not line.is_filler:
            text, brace, _ = COMMENT.sub("", "{" * in_comment + line.text).partition("{")
            has_moves = has_moves or bool(text.strip())
            in_comment = bool(brace) and "}" not in line.text[line.text.rfind("{") + 1 :]
        if head.line or not line.is_filler or in_comment or body:
            body.append(line)
    if head.line or has_moves or in_comment:
        yield head, body


def _read_playok(head: Draft, body: list[Line]) -> None:
    """PlayOK's Gomoku is exactly five. Its games under Swap2 hold a choice of colour."""
    if "game" not in head.tags and (found := _PLAYOK.match(head.tag("gametype"))):
        is_swap = any(re.search(r"\b(?:black|white)\b|--", line.text, re.I) for line in body)
        size = "" if found[1] == "15" else f",size={found[1]}"
        spec = f"{GOMOKU}:rule=standard{size}{',opening=swap2' * is_swap}"
        head.add_tag(head.tags["gametype"][0], "Game", spec)
        head.form = "a PlayOK record"


def read_movetext(source: Source, lines: Iterable[Line], head: Draft | None) -> Iterator[Draft]:
    """The games in lines of moves. The first is added to `head`, if that has tags."""
    reader = Movetext(source, head) if head and head.line else None
    for line in chain(lines, [None]):
        if line and line.is_filler and not (reader and reader.comment):
            continue
        if reader and not (line and reader.goes_on_with(line)):
            if draft := reader.close():
                yield draft
            reader = None
        if line and not reader and is_title(line):
            yield Draft.stray(line, "a game")
        elif line:
            is_pgn = not reader and bool(MOVE_NUMBER.match(line.text))
            reader = reader or Movetext(source, Draft(line.number, may_end_early=is_pgn))
            reader.add(line)


class Movetext:
    """Adds lines of moves to a draft."""

    def __init__(self, source: Source, draft: Draft) -> None:
        game = source.named_game(draft)
        self._draft, self._plugin = draft, bool(game and not is_ours(game))
        self._is_opening = source.are_openings
        self._open: list[int] = []
        """The line on which each unfinished side line began."""
        self.comment: tuple[int, str] | None = None
        """The line on which an unfinished comment began, and its text so far."""
        self._brackets = 0
        self._has_pairs = False

    def goes_on_with(self, line: Line) -> bool:
        draft, text = self._draft, line.text
        if self.comment or draft.ends_in_result:
            return bool(self.comment)
        if "{" in text:
            text, brace, _ = COMMENT.sub(" ", text).strip().partition("{")
            if brace and not text and draft.moves and not (draft.tags or self._open):
                return False  # What follows the comment may begin another game.
        if line.too_long or (draft.fault and not self._open):
            return bool(draft.tags)
        if self._brackets:
            return bool(re.fullmatch(r"[0-9,;\s\[\]()]+", text)) and not text.startswith("[")
        if not (draft.moves or draft.board):
            return not (split_board(text)[0] and "position" in draft.tags)
        if text.startswith("[") or split_board(text)[0]:
            return False
        if numbered := MOVE_NUMBER.match(f"{text} "):
            # `1.` begins a game, and any later number carries one on.
            is_first = int(numbered[1]) == 1 and not text.startswith("1..")
            return not (is_first and draft.moves and not self._open)
        if draft.tags or self._open:
            return True
        if draft.board and not draft.moves and line.number == draft.board[0] + 1:
            return not self._is_opening
        return bool(re.match(r"\([0-9]+\.", text)) or not split_result(text)[0]

    def add(self, line: Line) -> None:
        draft = self._draft
        if line.too_long:
            draft.fail(line.number, LINE_TOO_LONG)
        # A comma at the end of the line may be a comment's.
        text = line.raw.lstrip(",; \t")
        text = line.unwrapped if text.startswith('"') else text
        if not self.comment:
            if not draft.moves and not draft.board and (found := split_board(line.text))[0]:
                draft.board, text = (line.number, found[0]), found[1]
            if self._brackets or not (draft.moves or self._plugin):
                text = self._without_brackets(text)
            if text.startswith("["):
                draft.fail(line.number, f"{quoted(line.text)} is not one list of moves")
        self._add_text(line.number, text)

    def _without_brackets(self, text: str) -> str:
        """A program's list, such as `[3, 4]` or `[(4, 4), (5, 5)]`, as the numbers alone."""
        head, brace, tail = text.strip(",; \t").partition("{")
        if not self._brackets and plain(head).lstrip()[:1] not in ("[", "("):
            return text
        numbers, result = split_result(plain(head).strip())
        if not (self._brackets or _BRACKETED.fullmatch(numbers)):
            return text
        if len(_PAIR.findall(numbers)) > 1 or numbers.startswith(("[[", "[(", "(")):
            self._has_pairs = bool(_PAIR.search(numbers))
            numbers = _PAIR.sub(r"\1,\2 ", numbers)
        if not _ONE_LIST.fullmatch(numbers):
            return text
        self._brackets += sum(map(numbers.count, "[(")) - sum(map(numbers.count, "])"))
        self._draft.is_bracketed = not self._has_pairs
        return f"{re.sub(r'[][()]', ' ', numbers)} {result or ''}{brace}{tail}"

    def _add_text(self, number: int, text: str) -> None:
        draft, result = self._draft, None
        text = self._add_to_comment(text)
        while text:
            found = self._next_mark(text)
            moves = plain(text[: found.start()] if found else text).strip(",; \t")
            if moves and result:
                draft.add_moves(number, result)  # It did not end the line, so it was no result.
            if moves:
                moves, result = split_result(moves) if not self._open else (moves, None)
                draft.add_moves(number, moves)
            if not found:
                break
            sign, text = found[0], text[found.end() :]
            if sign in "{;":
                self.comment = number, ""
                text = self._add_to_comment(text if sign == "{" else text.replace("}", ")") + "}")
            elif len(self._open) > MAX_DEPTH:
                draft.fail(number, f"side lines go at most {MAX_DEPTH} deep")
                return
            else:
                self._open[:] = [*self._open, number] if sign == "(" else self._open[:-1]
                draft.add_mark(number, sign)
        if result:
            draft.results.append((number, result))
            draft.ends_in_result = True

    def _next_mark(self, text: str) -> re.Match[str] | None:
        may_be_comment = self._draft.may_end_early
        for found in (_MARK_AS_WORD if self._plugin else _MARK).finditer(text):
            if found[0] == ";":
                if may_be_comment and _begins_comment(text[: found.start()], text[found.end() :]):
                    return found
                may_be_comment = False
            elif found[0] != ")" or self._open:  # Not the bracket of `1) 4 4`.
                return found
        return None

    def _add_to_comment(self, text: str) -> str:
        """Give the comment that is open, if any, its part of the text, and return the rest."""
        if not self.comment:
            return text
        (opened, comment), (more, brace, rest) = self.comment, text.partition("}")
        comment = f"{comment} {more}"[: MAX_GAME_LENGTH + 1]
        self.comment = None if brace else (opened, comment)
        if brace:
            clocks, comment = split_clocks(comment)
            if clocks and not self._open and self._draft.has_room(opened, ""):
                self._draft.clocks += clocks
            if comment.strip():
                self._draft.add_mark(opened, f"{{{comment}")
        return rest

    def close(self) -> Draft | None:
        """The draft, unless it holds nothing but comments."""
        draft = self._draft
        if self.comment:
            draft.fail(self.comment[0], "a comment is opened with { and never closed")
        if self._open:
            draft.fail(self._open[0], "a side line is opened with ( and never closed")
        if self._brackets:
            draft.fail(draft.line, "the list's brackets do not match")
        parts = draft.tags, draft.moves, draft.board, draft.results, draft.fault, draft.is_bracketed
        return draft if any(parts) else None


def _begins_comment(before: str, after: str) -> bool:
    """Whether a line's first `;` is PGN's comment, and not one of those in `4; 4; 5`."""
    after = COMMENT.sub(" ", after).strip(",; \t")
    if not after or _PROSE.search(after.partition("{")[0]):
        return bool(after)
    is_spaced = before[-1:].isspace()
    if not is_spaced and (MOVE_NUMBER.match(after) or not split_result(after)[0]):
        return False
    return len(MOVE_NUMBER.sub(" ", before).split()) > 1 or (is_spaced and ";" not in after)


def format_record(record: Record) -> str:
    """The game as text, ending in a new line. `read_text` gives the same game back."""
    day, clock = tagging.date_and_time(record.date)
    tags = [("Game", record.game), ("First", record.first.name), ("Second", record.second.name)]
    tags += [("Date", day), ("Result", record.result), *[("Time", clock)] * bool(clock)]
    extras, clocks = tagging.write_extras(record, with_clocks=True)
    tags += tagging.other_tags(record) + extras
    words = [*_movetext(record, clocks), record.result]
    body = textwrap.fill(" ".join(words), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return "".join(f"{format_tag(*tag)}\n" for tag in tags) + f"\n{body.replace(_GLUE, ' ')}\n"


def _comment(text: str, clock: int | None = None) -> list[str]:
    if clock is not None:
        text = f"[%clk{_GLUE}{clock // 3600}:{clock // 60 % 60:02}:{clock % 60:02}] {text}".strip()
    # A line that began with one of these would be read as a tag, or as a spreadsheet's row.
    return ["{" + re.sub(r' (?=[\[",;])', _GLUE, text) + "}"] if text else []


def _movetext(record: Record, clocks: Sequence[int]) -> list[str]:
    tree, second_begins = GameTree(record.moves, record.annotations), False
    with suppress(InarowError):
        if record.start:
            second_begins = Match(load_game(record.game), record.start).turn == Player.SECOND
    # A plug-in's moves may hold brackets, so there those of a side line stand apart.
    gap = "" if GAMES.is_ours(split_spec(record.game)[0]) else _GLUE

    def side_line(*nodes: Node) -> str:
        line = list(nodes)
        while line[-1].children:
            line.append(line[-1].children[0])
        return f"({gap}{' '.join(numbered(line, len(nodes), ()))}{gap})"

    def numbered(line: list[Node], alone: int, clocks: Sequence[int]) -> list[str]:
        """Each move with its comment and, after the first `alone`, the lines that replace it."""
        words, interrupted = [], True
        for index, node in enumerate(line):
            number, is_second = divmod(node.ply - 1 + second_begins, 2)
            if interrupted or not is_second:
                words.append(f"{number + 1}{'...' if is_second else '.'}")
            comment = _comment(node.comment, clocks[index] if clocks else None)
            words[-1] = _GLUE.join([words[-1], clean_text(node.move), *comment])
            others = node.parent.children[1:] if node.parent and index >= alone else []
            words += map(side_line, others)
            interrupted = bool(node.comment or others)
        return words

    # PGN has no place for moves beyond the end but a side line that repeats the last one.
    last = [Node(tree.end.move, ply=tree.end.ply)] if record.moves else []
    beyond = [side_line(*last, child) for child in tree.end.children]
    return [*_comment(tree.root.comment), *numbered(tree.end.path, 0, clocks), *beyond]
