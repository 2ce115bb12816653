"""Deciding a text's game and notation once, from all of its games. Where two fit, it is asked.

A `Decision` sorts the drafts into groups by the game that they name, if any. It counts what their
moves look like, lists the ways that such moves can be read, and tries each way on every draft.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from inarow import Game, InarowError, Match, game_names, load_game
from inarow.registry import DEFAULT_GAME
from inarow_saves.formats import notations
from inarow_saves.formats.draft import Draft, Form, RejectedError, Rejection, Source
from inarow_saves.formats.notations import GRID_CELL, OPENSPIEL, OWN, ROW_COL, ZERO_BASED, Notation
from inarow_saves.formats.pgn import MOVE_NUMBER
from inarow_saves.formats.replay import Played, play, position_of

NO_GAMES = Rejection(1, "no games found; expected tags, moves, a board, a link or a table")

_GAP = re.compile(r"(?<=[0-9])[\s,;|-]+(?=[0-9])")
_CELL = re.compile("([a-t])([0-9][0-9]?)")
_LETTER = re.compile(r"[^\W\d]")
_NUMBERED = re.compile(r"1\.+ [1-9](?!\S)")
_LIST = re.compile(r"[0-9](?:(?: *+[,;\t][,;\s]*+|\n)[0-9])++\.?")
_WIDE_LIST = re.compile(r"[0-9]++(?:[,;\s]++[0-9]++)*+")
_PAIRS = re.compile(r"(?:(?:[0-9][-,]?[0-9]|[0-9]{1,2}[-,][0-9]{1,2})[!?.]*(?:[,;\s]++|\Z))++")
_PAIR_A_LINE = re.compile(r"(?:[0-9]{1,2}+[-,;\t ]++[0-9]{1,2}+(?:\n|\Z)|[0-9]{2}(?:\n|\Z))++")
# A first move off Connect Four's board, and above the bottom row.
_GOMOKU_OPENING = re.compile(r"(?:1 ?[.):]+\s*)?(?:[h-o](?!1\b)[0-9]|[a-o](?:[7-9]|1[0-5]))", re.I)
_ONE_ULTIMATE_MOVE = re.compile(r"[TMB][LMR],[TMB][LMR]", re.IGNORECASE)
_DECIMALS = re.compile(r"[0-9]+[.:][0-9]+(?:[,;\s]+[0-9]+[.:][0-9]+)*")
_OFFSETS = re.compile(r"[0-9]+,[0-9]+(?:, [0-9]+,[0-9]+)+$")
# Rounds between spaces, as in `44 55 6`, and the one run that may be a position with its score.
_GROUPED = re.compile(r"[0-9]{2}(?: +[0-9]{2})+(?: +[0-9])?|[0-9]{4,} *[,;] *[1-9]")
_SHORTEST_ULTIMATE = 18
"""The actions in the shortest game of Ultimate."""
_TELLING = 4
"""Games of fewer moves fit by chance, so they do not make up for a line that does not fit."""


def _slips_allowed(count: int) -> int:
    """How many of so many lines may be wrong, for a reading still to fit nearly all."""
    return (count + 16) // 20


@dataclass
class _Way:
    """A way to read a group's moves, and how it has done. On a tie, the lower `rank` is taken."""

    game: Game
    notation: Notation
    rank: int = 0
    is_evident: bool = True
    """False if the text gives too little sign of it, so that it is advised but never taken."""
    fits: int = 0
    misfits: int = 0
    ended: int = 0
    """The games whose moves give the result that the file states."""
    moves: int = 0
    digest: int = 0
    """The same for two ways that give the same games."""
    fault: Rejection | None = None

    @property
    def merit(self) -> tuple[int, ...]:
        """A wrong result is found after its move was played, and any other fault before."""
        fault = self.fault or NO_GAMES
        progress = fault.move or 0, "the result" in fault.reason, self.game.name == DEFAULT_GAME
        return self.fits, self.ended, -self.rank * bool(self.fits), *progress


@dataclass
class _Group:
    """The drafts that name one game, or none."""

    game: Game | None
    line: int
    count: int = 0
    looks: Counter[str] = field(default_factory=Counter)
    ways: list[_Way] = field(default_factory=list)

    @cached_property
    def best(self) -> list[_Way]:
        """The way that fits best, with any that fit about as well and give other games."""
        evident = [way for way in self.ways if way.is_evident]
        best, close = max(evident, key=lambda way: way.merit), dict[int, _Way]()
        least = max(1, min(best.fits, self.count - _slips_allowed(self.count)))
        for way in evident:
            is_beaten = any(w.game is way.game and w.merit[:3] > way.merit[:3] for w in evident)
            if not is_beaten and way.fits >= least and way.ended >= best.ended:
                close.setdefault(way.digest, way)
        return list(close.values()) or [best]

    @cached_property
    def advice(self) -> str:
        """The flag for a way that fits every draft, where the best evident one does not."""
        for way in self.ways:
            if not way.is_evident and way.fits == self.count > self.best[0].fits:
                title, name = way.notation.title, way.notation.name
                return f"; only if the moves are written {title}, give --format {name}"
        return ""

    def explain(self, fault: Rejection) -> Rejection:
        if self.game is None and not self.best[0].fits and fault.move == 1:
            fault = replace(fault, reason=f"not the moves of any game: {fault.reason}", move=None)
        return replace(fault, reason=fault.reason + self.advice)


def looks_of(draft: Draft, game: Game | None) -> set[str]:
    """What the draft's moves look like."""
    whole = draft.movetext
    if not whole or draft.notation or _LETTER.search(whole):
        return {"gomoku"} if _GOMOKU_OPENING.match(whole) else set()
    text, is_wide = MOVE_NUMBER.sub(" ", whole).strip(), game and notations.has_long_actions(game)
    is_column = len(draft.moves) > 1 and _PAIR_A_LINE.fullmatch(whole)
    is_pairs = is_column or (_PAIRS.fullmatch(text) and not _LIST.fullmatch(text))
    is_wide_list = is_wide and _WIDE_LIST.fullmatch(whole) and not is_pairs
    digits = sum(map(str.isdigit, text))
    looks = {
        "digits": True,
        "zero": re.search(r"\b0", text) if is_wide else "0" in text,
        "list": draft.is_bracketed or _LIST.fullmatch(whole) or is_wide_list,
        "brackets": draft.is_bracketed,
        "pairs": is_pairs and not draft.is_bracketed,
        # On one line, `5-5` and `5,5` are our own notation for Ultimate, in digits.
        "own pairs": is_pairs and not is_column and re.search("[-,]", text),
        "over two digits": digits > 2,
        "eight digits": digits >= 8,
        "a whole game of Ultimate": digits >= _SHORTEST_ULTIMATE,
    }
    looks["list with zero"] = looks["list"] and looks["zero"]
    return {look for look, holds in looks.items() if holds}


class Decision:
    """How the drafts that one form gives are to be read."""

    def __init__(self, source: Source, form: Form) -> None:
        self.source, self.form = source, form
        self.count = self.titles = 0
        self.fault: Rejection | None = None
        """The first of those that no way of reading can mend."""
        # A long text is read again for each pass, so that its games are never all held.
        self._kept = list(form.read(source)) if len(source.text) < 100_000 else None

    def drafts(self) -> Iterable[Draft]:
        return self.form.read(self.source) if self._kept is None else self._kept

    def play(self, draft: Draft) -> Played | Rejection | None:
        """None for a draft that an earlier rejection has counted."""
        game = self._game_of(draft)
        if draft.fault:
            return draft.fault
        if game and self._is_settled(draft, game):
            return self._try(draft, game, self.source.notation or OWN, is_guess=False)
        group = self.groups[game.spec if game else ""]
        best = group.best[0]
        is_doubtful = group.advice or (game is None and 2 * best.fits < group.count)
        if len(group.best) > 1 or (best.fits and best.misfits > 1 and is_doubtful):
            line, group.line = group.line, 0
            if line and len(group.best) > 1:
                return _question(line, group.count, [(self, way) for way in group.best])
            return _refused(group.explain(best.fault or NO_GAMES), group.count) if line else None
        played = self._try(draft, best.game, best.notation, is_guess=game is None)
        return group.explain(played) if isinstance(played, Rejection) else played

    def _game_of(self, draft: Draft) -> Game | None:
        """The game that the draft names, or that its board shows."""
        game = self.source.named_game(draft) or _game_of_board(draft)
        if not (game or draft.moves):
            draft.fail(draft.line, "there are no moves here")
        return game

    def _is_settled(self, draft: Draft, game: Game) -> bool:
        """Whether the draft says all that there is to know, as each of our own records does."""
        is_given = draft.notation or self.source.notation or not notations.is_ours(game)
        first = draft.moves[0][1] if draft.moves else ""
        is_own = _LETTER.search(first) or (
            _NUMBERED.match(first) and not notations.is_ultimate(game)
        )
        return not self.form.is_bare and bool(is_given or is_own or not first)

    def _open_drafts(self) -> Iterator[tuple[Draft, Game | None]]:
        """Those that need a decision. All are counted."""
        self.count = self.titles = 0
        for draft in self.drafts():
            self.count += not draft.is_title
            self.titles += draft.is_title
            game = self._game_of(draft)
            self.fault = self.fault or draft.fault
            if not (draft.fault or (game and self._is_settled(draft, game))):
                yield draft, game

    @cached_property
    def groups(self) -> dict[str, _Group]:
        groups: dict[str, _Group] = {}
        for draft, game in self._open_drafts():
            group = groups.setdefault(game.spec if game else "", _Group(game, draft.line))
            group.count += 1
            group.looks.update(looks_of(draft, game))
        for group in groups.values():
            games = [group.game] if group.game else notations.every_game()
            group.ways = [way for game in games for way in self._ways(group, game)]
        # A way is given up once it has too many misfits to be taken.
        limit = _slips_allowed(self.count) if self.form.is_bare else max(self.count // 2, 20)
        has_choice = self.form.is_bare or any(group.ways[1:] for group in groups.values())
        for draft, game in self._open_drafts() if has_choice else ():
            for way in (w for w in groups[game.spec if game else ""].ways if w.misfits <= limit):
                played = self._try(draft, way.game, way.notation, is_guess=game is None)
                if isinstance(played, Rejection):
                    way.misfits, way.fault = way.misfits + 1, way.fault or played
                    continue
                match, way.fits = played.match, way.fits + 1
                way.ended += bool(match.outcome and (draft.results or draft.tag("result")))
                way.moves += len(match.moves) + _TELLING * bool(draft.board)
                way.digest = hash((way.digest, way.game.spec, match.start, match.moves))
        return groups

    def _ways(self, group: _Group, game: Game) -> Iterator[_Way]:
        looks, given, is_named = group.looks, self.source.notation, group.game is not None
        # Any cells fit Gomoku's board, even those of a Connect Four game with a slip in it.
        if notations.is_gomoku(game) and not (is_named or looks["gomoku"]):
            return
        if given or not notations.is_ours(game) or not looks["digits"]:
            yield _Way(game, given or OWN)
            return
        has_pairs = 2 * looks["pairs"] > looks["digits"] and (is_named or looks["over two digits"])
        has_lists, from_zero = 2 * looks["list"] > looks["digits"], self._counts_from_zero(group)
        # A list's 0 says nothing of how a line of another kind is counted.
        is_mixed = looks["list with zero"] and looks["list"] < looks["digits"]
        by_program = from_zero or (looks["brackets"] and not is_mixed)
        if notations.is_ultimate(game):
            yield _Way(game, GRID_CELL, rank=from_zero and has_lists)
            if has_pairs or (is_named and has_lists and by_program):
                yield _Way(game, ROW_COL, rank=looks["own pairs"] > 0)
            # Nearly any digits begin a game of OpenSpiel's, even ours with a slip in them.
            is_evident = bool(by_program or looks["a whole game of Ultimate"])
            if has_lists and (is_named or is_evident):
                yield _Way(game, OPENSPIEL, not by_program, is_evident)
            return
        yield _Way(game, OWN, rank=from_zero)
        is_apart = looks["own pairs"] or self.form.name == "column"
        if has_pairs and notations.has_rows(game) and (looks["zero"] or is_apart):
            yield _Way(game, ROW_COL, is_evident=looks["zero"] > 0)
        is_wide = notations.has_long_actions(game)
        may_be_actions = is_wide or not (has_pairs and looks["over two digits"])
        if may_be_actions and (by_program or looks["zero"] or (has_lists and is_wide)):
            yield _Way(game, ZERO_BASED, is_evident=bool(by_program))

    def _counts_from_zero(self, group: _Group) -> bool:
        """One 0 in a program's lists settles it. Where people may have typed, it may be a slip."""
        looks = group.looks
        if looks["list"] == looks["digits"]:
            return looks["list with zero"] > 0 or self.source.follows_zero
        is_typed = self.form.name in ("record", "link") or looks["list with zero"]
        is_telling = group.count > 1 and (self.form.name != "moves" or looks["eight digits"] > 0)
        return is_telling and not is_typed and 5 * looks["zero"] >= group.count

    def _try(self, draft: Draft, game: Game, way: Notation, is_guess: bool) -> Played | Rejection:
        """The draft read in this way, unless it does not fit, or fits only by chance."""
        text, given = draft.movetext, self.source.notation
        has_digits = text and notations.is_ours(game) and not _LETTER.search(text)
        notation = draft.notation or (way if has_digits else (text and given) or OWN)
        if not notation.suits(game):
            return Rejection(draft.line, f"{game.name} is not written as {notation.name}")
        if has_digits and self.form.name == "moves" and (fault := _mixed(draft, game, notation)):
            return fault
        # Loose digits begin a game of Ultimate by chance, but few end one.
        is_loose = is_guess and has_digits and notations.is_ultimate(game) and not draft.notation
        if is_loose and notation in (OWN, GRID_CELL, ROW_COL):
            is_loose = not looks_of(draft, game) >= {"pairs", "over two digits"}
        is_loose = is_loose and given not in (GRID_CELL, ROW_COL, OPENSPIEL)
        try:
            played = play(draft, game, notation)
        except RejectedError as error:
            fault, how = error.rejection, f"{f'as {game.name}' * is_guess} {notation.title}".strip()
            reason = f"{fault.reason} (read {how})" if how else fault.reason
            return Rejection(fault.line, reason, None if is_loose else fault.move)
        match = played.match
        if is_loose and not match.outcome:
            return Rejection(draft.line, "these digits show no game")
        if text and not match.moves and self.form.is_bare:
            return Rejection(draft.line, "there are no moves here")
        is_unsure = is_guess if game.name == notations.TICTACTOE else notations.is_gomoku(game)
        if is_unsure and not (draft.tag("game") or draft.notation) and _is_ultimate(text):
            return Rejection(draft.line, "these are moves of Ultimate, in cells that are not read")
        return played

    @cached_property
    def misfit(self) -> float | None:
        """For bare lines, the share that do not fit. None unless nearly all of them do."""
        groups = self.groups.values()
        fits = sum(max(way.fits for way in group.best) for group in groups)
        is_telling = sum(group.best[0].moves for group in groups) >= _TELLING * fits
        strays = self.count + self.titles - fits
        is_prose = len(self.source.titles) + self.titles > max(fits + 1, 5)
        if not fits or is_prose or (strays and not is_telling) or any(g.advice for g in groups):
            return None
        return strays / (strays + fits) if self.count - fits <= _slips_allowed(self.count) else None

    def refusal(self) -> Rejection:
        faults = [g.explain(fault) for g in self.groups.values() if (fault := g.best[0].fault)]
        first = min(filter(None, [*faults, self.fault]), key=lambda f: f.line, default=NO_GAMES)
        return _refused(first, self.count + self.titles)


def decide(source: Source, forms: Iterable[Form]) -> Decision | Rejection:
    """The one of these bare forms that fits nearly every line."""
    decisions = [Decision(source, form) for form in forms]
    shares = [decision.misfit for decision in decisions if decision.misfit is not None]
    if not shares:  # The form that got furthest is likely to be the file's.
        return max((one.refusal() for one in decisions), key=lambda f: f.line, default=NO_GAMES)
    first, *others = fitting = [one for one in decisions if one.misfit == min(shares)]
    groups = [(one, g) for one in fitting for g in one.groups.values() if others or g.best[1:]]
    ways = {way.digest: (one, way) for one, group in groups for way in group.best}
    count = max(one.count for one in fitting)
    return _question(groups[0][1].line, count, list(ways.values())) if len(ways) > 1 else first


def _question(line: int, count: int, ways: list[tuple[Decision, _Way]]) -> Rejection:
    """Ask for the game if that is in doubt, and otherwise for the form or the notation."""
    games = tuple(name for name in game_names() if any(w.game.name == name for _, w in ways))
    if len(games) > 1:
        reason = f"these moves fit {' and '.join(games)}; say which with --game"
        return Rejection(line, reason, candidates=games, count=count)
    formats = tuple(dict.fromkeys(decision.form.name for decision, _ in ways))
    formats = formats if len(formats) > 1 else tuple(way.notation.name for _, way in ways)
    reason = f"these moves can be read as {' or '.join(formats)}; say which with --format"
    return Rejection(line, reason, formats=formats, count=count)


def _refused(fault: Rejection, count: int) -> Rejection:
    whole = f". No one reading fits nearly all of the {count:,} entries, so none is taken"
    return replace(fault, reason=fault.reason + whole * (count > 1), count=max(count, 1))


def _mixed(draft: Draft, game: Game, notation: Notation) -> Rejection | None:
    """A bare line of digits has one kind of separator, so `1,4455` is a row of some table."""
    is_wide = notations.has_long_actions(game)
    for line, text in draft.moves:
        lengths = {len(word) for word in re.findall("[0-9]+", text)}
        kinds = {frozenset(gap.strip()) - {" "} for gap in _GAP.findall(text)}
        if notation in (GRID_CELL, ROW_COL) or (notations.is_ultimate(game) and notation is OWN):
            is_even = len(lengths) == 1 or is_wide
        else:
            is_alike = not kinds or lengths == {1} or _GROUPED.fullmatch(text.strip(".,; "))
            is_even = bool(is_alike or is_wide) and len(kinds) < 2 and not _OFFSETS.match(text)
        if _DECIMALS.fullmatch(text) or not (is_even or MOVE_NUMBER.search(text)):
            advice = "use one kind between all the moves, or give a table a header"
            return Rejection(line, f"these numbers have mixed separators; {advice}")
    return None


def _is_ultimate(text: str) -> bool:
    """Whether it is one `MM,TL`, or cells from a1 to i9 that each point to the next one's grid."""
    cells = [(ord(x) - ord("a"), int(y) - 1) for x, y in _CELL.findall(text.lower())]
    is_sent = ((x % 3, y % 3) == (u // 3, v // 3) for (x, y), (u, v) in pairwise(cells[:8]))
    return bool(_ONE_ULTIMATE_MOVE.fullmatch(text)) or (len(cells) > 5 and all(is_sent))


def _game_of_board(draft: Draft) -> Game | None:
    """The game whose boards have the shape of the draft's, if it has one."""
    line, text = position_of(draft)
    games = sorted(notations.every_game(), key=notations.is_ours, reverse=True) if text else []
    if not any(notations.is_board(game, text) for game in games):
        return None
    board = notations.split_board(text)[0] or text
    width, height = notations.shape_of_board(board)
    if alike := [game for game in games if notations.shape_of(game) == (width, height)]:
        return alike[0]
    # A shape does not say how long a line must be.
    size, specs = f"width={width},height={height}", []
    for spec in f"connect4:{size}", f"tictactoe:{size},connect={min(width, height, 5)}":
        with suppress(InarowError):
            specs.append(Match(load_game(spec), board).game.spec)
    if not specs and (alike := [game for game in games if notations.shape_of(game)[1] == height]):
        return alike[0]  # Its message names the row that is wrong.
    reason = f"a {width}x{height} board has the shape of no game at its usual size"
    advice = "say which with --game" + f", such as {' or '.join(specs)}" * bool(specs)
    draft.fault = draft.fault or Rejection(line, f"{reason}; {advice}", candidates=tuple(specs))
    return None
