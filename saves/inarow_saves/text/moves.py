"""Playing through a draft's moves, and telling which game they belong to."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from inarow import Game, InarowError, Match, Player, game_names, load_game
from inarow.registry import GAMES
from inarow.spec import split_spec
from inarow_saves.record import UNFINISHED
from inarow_saves.text.boards import first_position, games_for_board, passes_through, position_of
from inarow_saves.text.draft import Draft, RejectedError

_WORD = re.compile(r"([0-9]{1,4}) ?(?:\.+|[):…])|[^\s,;|]+")
_DASH = re.compile(r"(?<=\w)-(?=\w)|->|→")


def squash(text: str) -> str:
    """The letters and digits alone, so that `Connect 4` is `connect4`."""
    return re.sub(r"[\W_]", "", text.lower())


@lru_cache(64)
def find_game(spec: str) -> Game:
    """The rules for a spec, in which the game may go by its title."""
    name, options = split_spec(spec)
    # A name comes before a title, which two games may share.
    if GAMES.is_ours(name) or name in game_names():
        return load_game(spec)
    for known in game_names():
        game = load_game(known)
        if squash(name) in map(squash, (known, game.title or known, *game.other_titles)):
            return load_game(f"{known}:{options}")
    return load_game(spec)


def _parts(game: Game) -> int:
    """How many comma-separated parts make one move."""
    return game.format_move(game.moves(game.start())[0]).count(",") + 1


def _whole_words(draft: Draft, game: Game) -> Iterator[tuple[int, str | int]]:
    """A plug-in's moves may hold any punctuation, so only spaces part them."""
    for line, text in draft.moves:
        for word in text.split():
            if number := re.fullmatch(r"([0-9]{1,6})\.+", word):
                yield line, int(number[1])
            else:
                yield from ((line, move) for move in game.split_moves(word))


def _is_last(word: re.Match[str], line: int, draft: Draft) -> bool:
    return word.end() == len(word.string.rstrip()) and line == draft.moves[-1][0]


@lru_cache(128)
def _split(split_moves: Callable[[str], list[str]], word: str) -> tuple[str, ...]:
    """The moves, or parts of moves, in a word. A long file repeats the same few words."""
    return tuple(split_moves(word.rstrip("!?.")))


def _words(draft: Draft, game: Game) -> Iterator[tuple[int, str | int]]:
    """Each move as text and each move number as an integer, with its line."""
    if not GAMES.is_ours(game.name):
        yield from _whole_words(draft, game)
        return
    parts: list[str] = []
    width, numbered = _parts(game), False
    for line, text in draft.moves:
        for word in _WORD.finditer(_DASH.sub(" ", text)):
            # In `4 4 5 3.` the stop ends a sentence.
            if word[1] and (numbered or not _is_last(word, line, draft)):
                numbered = True
                yield line, int(word[1])
                continue
            for part in _split(game.split_moves, word[0]):
                if width == 1:
                    yield line, part
                    continue
                parts.append(part)
                if len(parts) == width:
                    yield line, ",".join(parts)
                    parts.clear()
    if parts:
        yield draft.moves[-1][0], ",".join(parts)


def play(draft: Draft, game: Game) -> Match:
    """The draft's game, if its moves are legal and agree with all else that it says."""
    match = first_position(draft, game)
    try:
        return _play_on(draft, match)
    except RejectedError:
        # A tag that shows where the moves lead is a note on the game, and not its start.
        if match.start and not draft.board:
            with suppress(RejectedError):
                whole = _play_on(draft, Match(game))
                if passes_through(whole, position_of(draft)[1]):
                    return whole
        raise


def _numbers(match: Match, played: int) -> tuple[int, ...]:
    """What the next move may be numbered: by pairs or singly, and from a board, from its start."""
    if not match.start:
        return played // 2 + 1, played + 1
    late = match.game.turn(match.states[0]) == Player.SECOND
    counts = played, len(match.moves), match.stones
    return (played + late) // 2 + 1, *(n // 2 + 1 for n in counts), *(n + 1 for n in counts)


def _play_on(draft: Draft, match: Match) -> Match:
    game, played = match.game, 0
    for line, word in _words(draft, game):
        if isinstance(word, int):
            if word not in _numbers(match, played):
                reason = f"it is numbered {word}, so a move is missing or one too many"
                raise RejectedError(line, reason, played + 1)
            continue
        if played < len(draft.sides) and not match.outcome:
            side = game.sides[match.turn]
            if draft.sides[played] != side:
                raise RejectedError(line, f"it is {side}'s turn", played + 1)
        played += 1
        try:
            match.play(word)
        except InarowError as error:
            raise RejectedError(line, str(error), played) from None
    outcome, true_result = match.outcome, result_of(draft, match)
    for line, result in draft.results:
        if result not in (UNFINISHED, true_result):
            truth = f"the moves give {outcome}" if outcome else "the game is not over"
            raise RejectedError(line, f"the result is {result}, but {truth}", played)
    return match


def result_of(draft: Draft, match: Match) -> str:
    """What the moves give; or, where a tag says why the game ended early, what the file says."""
    stated = (result for _, result in draft.results if result != UNFINISHED)
    ended_early = draft.tags.get("termination", (0, "", ""))[2].strip()
    return str(match.outcome or (next(stated, UNFINISHED) if ended_early else UNFINISHED))


def _is_usual_spelling(draft: Draft, match: Match) -> bool:
    text = "".join("".join(text.split()) for _, text in draft.moves).upper()
    return all(match.game.format_move(move).upper() in text for move in match.moves)


def identify(draft: Draft) -> Match:
    """The one game that the draft's moves fit."""
    fits: list[Match] = []
    faults: list[tuple[int, str, RejectedError]] = []
    games = games_for_board(draft, [find_game(name) for name in game_names()])
    if len(games) == 1:
        return play(draft, games[0])
    for game in games:
        # Any cells fit Gomoku's board, even those of a Connect Four game with a slip in it.
        if game.name == "gomoku" and GAMES.is_ours(game.name):
            continue
        try:
            fits.append(play(draft, game))
        except RejectedError as error:
            faults.append((error.rejection.move or 0, game.name, error))
    # Loose digits can pair up into two-part moves by chance, which is no evidence.
    fits = [match for match in fits if _is_usual_spelling(draft, match)] or [
        match for match in fits if _parts(match.game) == 1
    ]
    if len(fits) == 1:
        return fits[0]
    if fits:
        names = tuple(match.game.name for match in fits)
        reason = f"these moves fit {' and '.join(names)}; say which with --game"
        raise RejectedError(draft.line, reason, candidates=names)
    move, name, furthest = max(faults, key=lambda fault: fault[0])
    fault = furthest.rejection
    if move <= 1:
        raise RejectedError(fault.line, f"not the moves of any game ({name}: {fault.reason})")
    raise RejectedError(fault.line, f"{fault.reason} (read as {name})", move)
