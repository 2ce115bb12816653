"""Playing through a draft in one game and one notation, and making a `Record` of it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from inarow import Ending, Game, InarowError, Match, Player, Termination, load_game
from inarow.game import WINS, Move, colour_of, side_name
from inarow.registry import resolve_agent
from inarow.spec import is_program
from inarow.wording import quoted
from inarow_saves.formats.draft import Draft, RejectedError
from inarow_saves.formats.notations import (
    GOMOKU,
    OWN,
    ROW_COL,
    Notation,
    is_board,
    is_gomoku,
    is_ours,
)
from inarow_saves.formats.tags import OWN_TAGS, read_date, read_extras, read_time, split_result
from inarow_saves.record import OUTCOMES, UNFINISHED, Annotations, Record, Seat, clean_name, fold
from inarow_saves.tree import GameTree

# A move's number and its stop, one of PGN's `$1` glyphs, or any other word.
_WORD = re.compile(r"([0-9]{1,4}) ?(\.+|[):…])|\$[0-9]+|([^\s,;|][^\s,;|$]*)")
_DASH = re.compile(r"(?<=\w)-(?=\w)|->|→")
_SCORE_AT_END = re.compile(r"\s*[^\s-]+\s+[^\s-][^-]*\s([0-9]+-[0-9]+)\s*")
_SWAPPED = {str(WINS[side]): str(WINS[side.other]) for side in Player}
_EMPTY_SLOT = "--"
"""PlayOK's, where under Swap2 one seat moves twice."""


class Played(NamedTuple):
    match: Match
    notation: Notation
    annotations: Annotations
    result: str
    foul: str
    """Why the last move, which is left out, lost the game."""


def play(draft: Draft, game: Game, notation: Notation) -> Played:
    """The draft's game, if its moves are legal and agree with all else that it says."""
    line, board = position_of(draft)
    if board and not is_board(game, board):
        if draft.board:
            raise RejectedError(line, f"{game.name} cannot begin from this board")
        board = ""
    try:
        match = Match(game, board)
    except InarowError as error:
        raise RejectedError(line, str(error)) from None
    try:
        return _Replay(draft, match, notation).run()
    except RejectedError:
        # A tag that shows where the moves lead is a note on the game, and not its start.
        if match.start and not draft.board:
            with suppress(RejectedError):
                whole = _Replay(draft, Match(game), notation).run()
                if Match(game, board).state in whole.match.states:
                    return whole
        raise


def position_of(draft: Draft) -> tuple[int, str]:
    """The line and text of what may be the draft's board."""
    if draft.board:
        return draft.board
    line, _, value = draft.tags.get("position", (draft.line, "", ""))
    return line, value


@lru_cache(64)
def _spellings(spec: str) -> dict[str, Move]:
    """Each move by its word, and the digits of each move number, such as `12.`, by its."""
    game, numbers = load_game(spec), {f"{n}.": str(n) for n in range(1, 201)}
    return {game.format_move(move): move for move in game.moves(game.start())} | numbers


class _Replay:
    def __init__(self, draft: Draft, match: Match, notation: Notation) -> None:
        self.draft, self.match, self.notation = draft, match, notation
        self.played, self.line = 0, draft.line
        self._parts: list[str] = []
        self._known = _spellings(match.game.spec) if notation is OWN and is_ours(match.game) else {}
        self._numbers: set[int] = set()
        self._foul: RejectedError | None = None
        self._notes = [(0, "", ""), *((n, move, "") for n, move in enumerate(match.notation, 1))]
        """Each move and comment in the order of the text, as `GameTree.merge` takes them."""
        self._outer: list[tuple[Match, int]] = []
        """Where each side line that is open was begun."""
        self._early_comment: str | None = None
        """What stands before a side line's first move. None once that has been played."""

    def run(self) -> Played:
        draft = self.draft
        read = self._read if is_ours(self.match.game) else self._read_whole_words
        if draft.moves and "-" in draft.moves[-1][1] and is_ours(self.match.game):
            self._check_end()
        for index, (self.line, text) in enumerate(draft.moves):
            self._follow(draft.marks.get(index, ()))
            read(text, index == len(draft.moves) - 1)
            if draft.one_move_each and self.played > index + 1:
                raise RejectedError(self.line, f"{quoted(text)} is more than one move", index + 1)
        if self._parts:
            if self.notation is not OWN:
                raise self._rejection("only half of it is there")
            self._play(",".join(self._parts))
        self._follow(draft.marks.get(len(draft.moves), ()))
        result, foul = self._result(), self._foul.rejection.reason if self._foul else ""
        notes = tuple(self._notes) if draft.marks else self._checked(draft.annotations)
        notes = notes and GameTree(self.match.notation, notes).annotations
        return Played(self.match, self.notation, notes, result, foul)

    def _check_end(self) -> None:
        """A match's score, such as `2-1`, must not pass for two more moves."""
        if found := _SCORE_AT_END.fullmatch(self.draft.movetext):
            reason = f"{quoted(found[1])} is not a result; use 1-0, 0-1, 1/2-1/2 or *"
            raise RejectedError(self.draft.moves[-1][0], reason)

    def _read(self, text: str, is_last: bool) -> None:
        game, notation, parts = self.match.game, self.notation, self._parts
        if not parts and self._read_as_written(text):
            return
        words = _WORD.findall(_DASH.sub(" ", text) if "-" in text or "→" in text else text)
        for place, (number, stop, word) in enumerate(words, 1):
            # In `4 4 5 3.` the stop ends a sentence.
            if number and (self._numbers or not (is_last and place == len(words))):
                self._check_number(int(number), is_reply=stop not in ".):")
            elif word == _EMPTY_SLOT and "gametype" in self.draft.tags:
                self.played += 1
            else:
                for part in notation.split(game, (number or word).rstrip("!?.")):
                    parts.append(part)
                    try:
                        move = notation.move(self.match, parts)
                    except InarowError as error:
                        raise self._rejection(str(error)) from None
                    if move is not None:
                        parts.clear()
                        self._play(move)

    def _read_as_written(self, text: str) -> bool:
        """The quick way for a line of moves and numbers that are spelt just as we write them."""
        moves = [self._known.get(word) for word in text.split()]
        if None in moves or isinstance(moves[-1], str):
            return False
        for move in moves:
            if isinstance(move, str):
                self._check_number(int(move))
            else:
                self._play(move)
        return True

    def _read_whole_words(self, text: str, is_last: bool) -> None:
        """A plug-in's moves may hold any punctuation, so only spaces part them."""
        for word in text.split():
            if number := re.fullmatch(r"([0-9]{1,6})\.+", word):
                self._check_number(int(number[1]), is_reply=word.endswith(".."))
            else:
                for move in self.match.game.split_moves(word):
                    self._play(move)

    def _play(self, move: Move | str) -> None:
        match, sides = self.match, self.draft.sides
        if self._foul:  # It was not the last move.
            raise self._foul
        is_told = sides and self.played < len(sides) and not match.outcome
        if is_told and sides[self.played] != (side := match.game.sides[match.turn]):
            raise self._rejection(f"it is {side}'s turn")
        try:
            match.play(move)
        except InarowError as error:
            self._foul = self._rejection(str(error))
            if self._outer or not self.draft.may_end_early or not _is_foul(match, move):
                raise self._foul from None
        self.played += 1
        if self.draft.marks:
            self._note(self._early_comment or "")
            self._early_comment = None

    def _rejection(self, reason: str) -> RejectedError:
        where = " (in a side line)" if self._outer else ""
        return RejectedError(self.line, reason + where, self.played + 1)

    def _check_number(self, number: int, is_reply: bool = False) -> None:
        """Moves may be numbered singly as well as by pairs, and from a board, from its start.

        A pair's number stands before its second move only as `2...`, or for a second time.
        """
        match, counts = self.match, [self.played]
        is_reply |= number in self._numbers
        self._numbers.add(number)
        if 2 * (number - 1) == self.played:
            return
        if match.start:
            counts += self.played + match.game.turn(match.states[0]), len(match.moves), match.stones
        if not any(n in (number - 1, 2 * number - 2, 2 * number - 2 + is_reply) for n in counts):
            raise self._rejection(f"it is numbered {number}, so a move is missing or one too many")

    def _follow(self, marks: Iterable[str]) -> None:
        for mark in marks:
            if mark == "(":  # As in PGN, a side line takes the place of the move before it.
                self._outer.append((self.match, self.played))
                back = int(self.played > 0 and self._early_comment is None)
                self.match = self.match.cut(len(self.match.moves) - back)
                self.played, self._early_comment = self.played - back, ""
            elif mark == ")":
                (self.match, self.played), self._early_comment = self._outer.pop(), None
                self._note("")
            elif self._early_comment is None:
                self._note(mark[1:])
            else:
                self._early_comment += f" {mark[1:]}"

    def _note(self, comment: str) -> None:
        moves = self.match.moves
        last = self.match.game.format_move(moves[-1]) if moves else ""
        self._notes.append((len(moves), last, comment))

    def _checked(self, annotations: Annotations) -> Annotations:
        """A tree's nodes, if its moves are legal. A line may end in a foul, which is left out."""
        match, kept = self.match, []
        for ply, move, comment in annotations:
            match = match.cut(max(ply - 1, 0))
            if len(match.moves) < ply - 1:
                raise RejectedError(self.line, "a side line goes on after a foul", ply)
            try:
                kept.append((ply, match.game.format_move(match.play(move)) if ply else "", comment))
            except InarowError as error:
                if not _is_foul(match, move):
                    raise RejectedError(self.line, f"{error} (in a side line)", ply) from None
        return tuple(kept)

    def _result(self) -> str:
        """What the moves give; or, where the game may have ended early, what the file says."""
        draft, match = self.draft, self.match
        results = list(draft.results)
        if results and self._may_be_a_move(results[-1][1]):
            self._read(results.pop()[1], is_last=True)
        if value := draft.tag("result").strip("?"):
            line, (rest, result) = draft.tags["result"][0], split_result(value)
            if rest or not result:
                reason = f"{quoted(value)} is not a result; use 1-0, 0-1, 1/2-1/2 or *"
                raise RejectedError(line, reason)
            results.insert(0, (line, result))
        if _has_swapped_colours(draft, match):
            results = [(line, _SWAPPED.get(result, result)) for line, result in results]
        outcome = WINS[match.turn.other] if self._foul else match.outcome
        ended_early = draft.tag("termination") or (draft.may_end_early and match.stones > 0)
        if draft.winner and (side := _side_called(draft, match)) is not None:
            results.append((draft.line, str(WINS[side])))
        elif draft.winner and "winner" in draft.tags and not (outcome or ended_early):
            reason = f"the winner is {quoted(draft.winner)}, but the game is not over"
            raise RejectedError(draft.line, reason, self.played)
        stated = [(line, result) for line, result in results if result != UNFINISHED]
        truth = str(outcome or (stated[0][1] if stated and ended_early else UNFINISHED))
        for line, result in stated:
            if result != truth:
                other = f"it is also given as {truth}" if ended_early else "the game is not over"
                other = f"the moves give {outcome}" if outcome else other
                raise RejectedError(line, f"the result is {result}, but {other}", self.played)
        return truth

    def _may_be_a_move(self, result: str) -> bool:
        """After `1-1 2-2`, in a game that is not over, `0-1` is a row and a column."""
        draft = self.draft
        if self.notation is not ROW_COL or self.match.outcome or draft.tag("termination"):
            return False
        is_pair = result in map(str, WINS) and result != draft.tag("result")
        return is_pair and draft.ends_in_result and "-" in draft.movetext


def _is_foul(match: Match, move: Move | str) -> bool:
    """Whether a move that was refused is to an empty point, as Renju's forbidden ones are."""
    game = match.game
    if not is_gomoku(game) or "rule=renju" not in game.spec or match.outcome:
        return False
    cell = _spellings(GOMOKU).get(move.lower()) if isinstance(move, str) else move
    marks = game.format_board(match.state).replace("/", "")
    return isinstance(cell, int) and marks[cell : cell + 1] == "."


def _has_swapped_colours(draft: Draft, match: Match) -> bool:
    """Whether the file goes by colour, and the first seat took White. PlayOK's go by seat."""
    tags = draft.tags.keys()
    by_colour = tags & {"black", "white"} and not tags & {"first", "second", "gametype"}
    return bool(by_colour) and colour_of(match.game, match.state, Player.FIRST) == Player.SECOND


def _names(draft: Draft, match: Match) -> list[str | None]:
    """What the file calls each side. White starts, as in chess, but in Gomoku Black does."""
    is_black_first = is_gomoku(match.game) and not _has_swapped_colours(draft, match)
    colours = ("black", "white") if is_black_first else ("white", "black")
    sides = zip(("first", "second"), colours, "xo", ("red", "yellow"), strict=True)
    return [next((draft.tag(tag) for tag in tags if tag in draft.tags), None) for tags in sides]


def _side_called(draft: Draft, match: Match) -> Player | None:
    """The side that the draft's `winner` stands for, if it is the name of one alone."""
    winner = fold(clean_name(draft.winner))
    colours = [side_name(match.game, match.state, side) for side in Player]
    for names in _names(draft, match), colours, match.game.sides:
        if sides := [side for side in Player if fold(clean_name(names[side] or "")) == winner]:
            return sides[0] if len(sides) == 1 else None
    return None


def to_record(draft: Draft, played: Played, date: str | None) -> Record:
    """`date` is what the rest of the file makes of a date that is not clear by itself."""
    match, game, names = played.match, played.match.game, _names(draft, played.match)
    tags = {name: value for key, (_, name, value) in draft.tags.items() if key not in OWN_TAGS}
    if "position_" in draft.tags and is_board(game, draft.tag("position_")) and not match.start:
        tags["Position"] = tags.pop(draft.tags["position_"][1])
    tags, fields = read_extras(tags, match, draft.clocks)
    # PGN's `?` is an unknown name, but our own records say just what was stored.
    is_our_own = draft.is_our_own
    known = [None if name == "?" and not is_our_own else name for name in names]
    first, second = (_seat(draft, side, game, known[side], game.sides[side]) for side in Player)
    if played.result != UNFINISHED and not match.outcome and not draft.tag("termination"):
        outcome = OUTCOMES[played.result]
        how = Termination.AGREEMENT if outcome.winner is None else Termination.RESIGNATION
        ending = Ending(outcome, Termination.FORFEIT if played.foul else how, played.foul)
        tags["Termination"] = ending.describe((first.name, second.name), game.sides)
    if not (is_our_own or draft.tag("date").strip("?. ")) and (day := draft.tag("utcdate")):
        date = read_date(f"{day} {draft.tag('utctime')}Z") or read_date(day)
    alone = _date(draft, read_date(draft.tag("date")))
    day, unread = _date(draft, date) if date and not alone[0] else alone
    fields |= {"start": match.start, "annotations": played.annotations}
    facts = match.notation, played.result
    # Release 0.2 took each date alone, kept `?` as a name, and called Gomoku's sides X and O.
    usual = ("X", "O") if is_gomoku(game) else game.sides
    if day != alone[0] or known != names or (None in names and usual != game.sides):
        one, other = (_seat(draft, side, game, names[side], usual[side]) for side in Player)
        old_day, old_tags = alone[0], tags | alone[1]
        fields["former"] = Record(game.spec, one, other, *facts, old_day, old_tags, **fields)
    return Record(game.spec, first, second, *facts, day, tags | unread, **fields)


def _date(draft: Draft, date: str | None) -> tuple[str, dict[str, str]]:
    """The date with its time, and tags that keep whatever could not be read as part of it."""
    day, clock = draft.tag("date"), draft.tag("time")
    unread = {"DateText": day} if not date and day.strip("?./- ") else {}
    if date and "T" not in date and (moment := read_time(clock)):
        date = f"{date}T{moment}"
    elif clock.strip("?: "):
        unread["TimeText"] = clock
    return date or "", unread


def _seat(draft: Draft, side: Player, game: Game, name: str | None, usual: str) -> Seat:
    name, spec = usual if name is None else name, draft.tag(f"{side.name.lower()}player")
    # A file may seat one of our agents, but never an outside program.
    if spec and not is_program(spec) and spec.isprintable():
        with suppress(InarowError):
            resolve_agent(spec, game)
            return Seat(name, spec)
    return Seat(name)
