"""Gomoku's own files: SGF both ways, Piskvork's `.psq`, RenjuNet's `.rif` and Gomocup's offsets."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product, takewhile
from typing import Any

from inarow import InarowError, Player, Termination
from inarow.game import DRAW, WINS
from inarow.spec import split_spec
from inarow.wording import quoted
from inarow_saves.formats.decoding import Line, clean_lines
from inarow_saves.formats.draft import Draft, Form, Source, a_line_each, is_title
from inarow_saves.formats.notations import (
    GOMOKU,
    OWN,
    find_game,
    gomoku_rule,
    is_gomoku,
    join_rows,
    shape_of,
)
from inarow_saves.formats.tables import add_json_tags
from inarow_saves.formats.tags import all_tags, date_and_time
from inarow_saves.record import Record, clean_text
from inarow_saves.tree import GameTree, Node

_USUAL = {"rule": "freestyle", "size": "15", "opening": "free"}

_SGF_TREE = re.compile(rb"\(\s*;")
_SGF_ROOT = re.compile(rb"\(\s*;[^;()]*?\b(?:GM|FF|SZ)\s*\[")
_SGF_TAGS = {"PB": "First", "PW": "Second", "DT": "Date", "EV": "Event", "RO": "Round"}
_SGF_WIN = re.compile(r"(?:B|W|BLACK|WHITE)(?: ?\+ ?(.?)| WINS?\b| WON\b)")
_SGF_ENDINGS = {"T": "time forfeit", "F": "rules infraction"}
_OUR_TAGS = "XTAGS"
"""A private property, which holds as JSON the tags that SGF has no place for."""

_PSQ_HEADER = re.compile(r"piskvorky\s+([0-9]{1,3})x([0-9]{1,3})\b", re.IGNORECASE)
_PSQ_MOVE = re.compile(r"([0-9]{1,3})\s*[,;\t]\s*([0-9]{1,3})(?:\s*[,;\t]\s*-?[0-9]+)?")
_RIF_RESULTS = {"1": WINS[Player.FIRST], "0": WINS[Player.SECOND], "0.5": DRAW}
_OFFSET = r"([-+]?[0-9]{1,2}) *[,;\t] *([-+]?[0-9]{1,2})"
_OFFSETS = re.compile(rf"{_OFFSET}(?:[,;\s]+{_OFFSET})*")
_TWO_OFFSETS = re.compile(r"[0-9],-?[0-9]+, -?[0-9]+,-?[0-9]|(?<![0-9])-")


def _options(spec: str) -> dict[str, str]:
    return _USUAL | dict(re.findall(r"(\w+)=(\w+)", split_spec(spec)[1]))


def _new_draft(source: Source, line: int, size: str = "", rules: str = "") -> tuple[Draft, int]:
    """A draft, and the size of its board. `--game` gives whatever the file does not."""
    given = source.game.spec if source.game and source.game.name == GOMOKU else GOMOKU
    stated = {"rule": gomoku_rule(rules), "size": size, "opening": "free"}  # They hold no choices.
    options = _options(given) | {name: value for name, value in stated.items() if value}
    unusual = [f"{name}={value}" for name, value in options.items() if value != _USUAL.get(name)]
    spec = f"{GOMOKU}:{','.join(unusual)}".removesuffix(":")
    draft = Draft(line, notation=OWN, may_end_early=True)
    draft.add_tag(line, "Game", spec)
    try:
        return draft, shape_of(find_game(spec))[0]
    except InarowError as error:
        draft.fail(line, f"this is a game of {quoted(spec, 80)}, which cannot be played: {error}")
        return draft, 0


def _cell(draft: Draft, line: int, text: str, column: int, row: int, size: int) -> str:
    """Our name for the point that is so far from the top left. One off the board is a fault."""
    if 0 <= column < size and 0 <= row < size:
        return f"{chr(ord('a') + column)}{size - row}"
    draft.fail(line, f"{quoted(text)} is not a point of a {size}x{size} board")
    return ""


def _read_sgf(source: Source) -> Iterator[Draft]:
    from sgfmill import sgf_grammar

    data, position, line = source.text.encode(errors="replace"), 0, source.start
    start, is_damaged = _SGF_TREE.search(data), False
    while start:
        line += len(re.findall(rb"\r\n?|\n", data[position : start.start()]))
        position = start.start()
        # Brackets cannot be trusted in a damaged file, so there a game ends where the next begins.
        after = _SGF_ROOT.search(data, position + 1) if is_damaged else None
        text, offset = (data[position : after.start()], position) if after else (data, 0)
        end = offset + sgf_grammar.tokenise(text, position - offset)[1]
        try:
            tree = sgf_grammar.parse_sgf_game(data[position:end])
        except ValueError as error:
            yield Draft(line).fail(line, f"this is not valid SGF: {error}")
            start, is_damaged = _SGF_ROOT.search(data, position + 1), True
        else:
            yield _sgf_game(source, line, tree)
            start = _SGF_TREE.search(data, end)


def _sgf_text(node: dict[str, list[bytes]], name: str) -> str:
    from sgfmill.sgf_grammar import text_value

    return clean_text(text_value(node.get(name, [b""])[0]).decode(errors="replace")).strip()


def _sgf_game(source: Source, line: int, tree: Any) -> Draft:
    root = tree.sequence[0]
    if (kind := _sgf_text(root, "GM")) != "4" and not (source.game and source.game.name == GOMOKU):
        says = f"says {quoted(f'GM[{kind}]')}" if kind else "has no GM"
        reason = f"this SGF {says}, so it is Go or another game, and Gomoku is GM[4]"
        return Draft(line).fail(line, f"{reason}; only if it is mislabelled, give --game gomoku")
    width, _, height = _sgf_text(root, "SZ").partition(":")
    if height not in ("", width) or not re.fullmatch("[0-9]*", width):
        return Draft(line).fail(line, "SZ is not the size of a square board")
    rules = _sgf_text(root, "RU")
    draft, size = _new_draft(source, line, width, rules)
    if rules.lower() not in ("", GOMOKU) and not (gomoku_rule(rules) or source.game):
        reason = f"{quoted(f'RU[{rules}]')} is no rule that inarow knows"
        draft.fail(line, f"{reason}; name the rule, as in --game gomoku:rule=standard")
    for key in (key for key in _SGF_TAGS if key in root):
        draft.add_tag(line, _SGF_TAGS[key], _sgf_text(root, key))
    result = _sgf_text(root, "RE").upper()
    if win := _SGF_WIN.match(result):
        draft.results.append((line, str(WINS["BW".index(result[0])])))
        if win[1] in _SGF_ENDINGS and _OUR_TAGS not in root:
            draft.add_tag(line, "Termination", _SGF_ENDINGS[win[1]])
    elif result in ("0", "DRAW", "JIGO"):
        draft.results.append((line, str(DRAW)))
    elif result.strip("?"):
        draft.add_tag(line, "ResultText", _sgf_text(root, "RE"))
    if _OUR_TAGS in root:
        add_json_tags(draft, line, _sgf_text(root, _OUR_TAGS))
    _add_sgf_nodes(draft, tree, size)
    return draft


def _add_sgf_nodes(draft: Draft, root: Any, size: int) -> None:
    """The stones that are set up, the main line, and every node as an annotation."""
    line, marks, tree = draft.line, ["."] * size**2, GameTree()
    setup = list(takewhile(lambda node: not node.keys() & {"B", "W"}, root.sequence))

    def point(value: bytes) -> tuple[int, int, str]:
        text = value.decode(errors="replace").strip()
        column, row = (ord(letter) - ord("a") for letter in (text if len(text) == 2 else "??"))
        return column, row, _cell(draft, line, text, column, row, size)

    for name, mark in ("AB", "x"), ("AW", "o"):
        for value in (value for node in setup for value in node.pop(name, ())):
            first, _, last = value.partition(b":")  # The corners of a rectangle.
            (left, top, _), (right, bottom, _) = point(first), point(last or first)
            for row, column in product(range(top, bottom + 1), range(left, right + 1)):
                if draft.fault:
                    return
                marks[row * size + column] = mark
    stack, late = [(root, tree.root, True)], marks.count("x") - marks.count("o")
    while stack and not draft.fault:
        branch, node, is_main = stack.pop()
        for properties in branch.sequence:
            if properties.keys() & {"AB", "AW", "AE"}:
                draft.fail(line, "stones are set up after the game has begun")
            for colour in (name for name in properties if name in ("B", "W")):
                if colour != "BW"[(node.ply + late) % 2]:
                    draft.fail(line, f"it is not {colour}'s turn", node.ply + 1)
                node = tree.add(node, point(properties[colour][0])[2])
                (draft.add_moves if is_main else draft.has_room)(line, node.move)
            if (comment := _sgf_text(properties, "C")) and draft.has_room(line, comment):
                tree.add_comment(node, comment)
        stack += [(child, node, is_main and not n) for n, child in enumerate(branch.children)][::-1]
    if set(marks) - {"."}:
        draft.board = line, join_rows("".join(marks), size)
    draft.annotations = tree.annotations


def format_sgf(record: Record) -> str:
    from sgfmill.sgf_grammar import escape_text

    game, options = record.match().game, _options(record.game)
    if not is_gomoku(game):
        raise InarowError(f"SGF is written for Gomoku, not for {game.name}")
    if options["opening"] != _USUAL["opening"]:
        raise InarowError("SGF has no place for Swap2's choices of colour")
    size, marks = shape_of(game)[0], record.start.replace("/", "")

    def value(name: str, text: str) -> str:
        return f"{name}[{escape_text(clean_text(text).encode()).decode()}]" if text else ""

    def point(cell: int) -> str:
        return f"[{chr(ord('a') + cell % size)}{chr(ord('a') + cell // size)}]"

    day, clock = date_and_time(record.date)
    tags = all_tags(record) | ({"Time": clock} if clock else {})
    how = {Termination.RESIGNATION: "R", Termination.TIME: "T", Termination.FORFEIT: "F"}
    result = "0" * record.finished
    if record.winner is not None:
        result = f"{'BW'[record.winner]}+{how.get(record.ended_by or Termination.RULES, '')}"
    parts = [f"(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{options['rule'].title()}]"]
    parts += (value(n, s.name) or f"{n}[]" for n, s in zip(("PB", "PW"), record.seats, strict=True))
    parts += value("DT", day.replace(".", "-") if record.date else ""), value("RE", result)
    parts.append(value(_OUR_TAGS, json.dumps(tags, ensure_ascii=False) if tags else ""))
    for name, mark in ("AB", "x"), ("AW", "o"):
        if mark in marks:
            parts += name, *(point(cell) for cell, other in enumerate(marks) if other == mark)
    tree, late = GameTree(record.moves, record.annotations), marks.count("x") - marks.count("o")
    stack: list[Node | str] = [")\n", tree.root]
    while stack:
        if isinstance(node := stack.pop(), str):
            parts.append(node)
            continue
        if node.move:
            parts.append(f";{'BW'[(node.ply - 1 + late) % 2]}{point(game.parse_move(node.move))}")
        parts.append(value("C", node.comment))
        if node is tree.end and node.children:
            parts.append("\n(;)")  # The game ends here, and the moves beyond are variations.
        for child in reversed(node.children):
            stack += [")", child, "\n("] if node is tree.end or node.children[1:] else [child]
    return "".join(parts)


def _read_psq(source: Source) -> Iterator[Draft]:
    lines = [line for line in source.lines() if not line.is_filler]
    starts = [index for index, line in enumerate(lines) if _PSQ_HEADER.match(line.text)]
    return (_psq_game(source, lines[a:b]) for a, b in pairwise([*starts, len(lines)]))


def _psq_game(source: Source, lines: list[Line]) -> Draft:
    """The header, the moves, and perhaps two names, `-1`, and the result with the tournament."""
    number, (width, height) = lines[0].number, _PSQ_HEADER.findall(lines[0].text)[0]
    moves = list(takewhile(lambda line: _PSQ_MOVE.fullmatch(line.text), lines[1:]))
    rest = lines[1 + len(moves) :]
    names = list(takewhile(lambda text: not re.fullmatch("-?[0-9]", text), (x.text for x in rest)))
    ending = " ".join(line.text for line in rest[len(names) + 1 :])
    result, event = re.findall(r"([^,;\t]*).?(.*)", ending)[0]
    draft, size = _new_draft(source, number, width, event)
    if width != height:
        draft.fail(number, f"the board is {width}x{height}, and Gomoku's is square")
    if any(re.match(r"[0-9]+[,;\t]", name) for name in names):
        draft.fail(rest[0].number, f"{quoted(names[0])} is not x,y,milliseconds")
    for line in moves:
        x, y = (int(text) - 1 for text in _PSQ_MOVE.findall(line.text)[0])
        draft.add_moves(line.number, _cell(draft, line.number, line.text, x, y, size))
    # The file does not say which of the two had Black, so they and its result are only tags.
    for name, value in ("Players", ", ".join(names)), ("ResultText", result), ("Event", event):
        if value:
            draft.add_tag(number, name, value)
    return draft


def _read_rif(source: Source) -> Iterator[Draft]:
    from defusedxml import ElementTree

    start = source.text.find("<")
    line = source.start + source.text.count("\n", 0, start)
    try:
        database = ElementTree.fromstring(source.text[start:])
    except (ElementTree.ParseError, ValueError) as error:
        yield Draft(line).fail(line, f"this XML cannot be read: {error}")
        return

    def names(path: str) -> dict[str, str]:
        found = database.iterfind(path)
        return {e.get("id"): f"{e.get('name', '')} {e.get('surname', '')}".strip() for e in found}

    players, rules, events = map(names, ("players/player", "rules/rule", "tournaments/tournament"))
    places = re.finditer(r"<game[\s>/]", source.text)
    for game, place in zip(database.iterfind("games/game"), places, strict=False):
        line, start = line + source.text.count("\n", start, place.start()), place.start()
        rule = rules.get(game.get("rule"), "").lower()
        rule = f"{rule} standard" if "gomoku" in rule else "renju"
        draft, result = _new_draft(source, line, "15", rule)[0], game.get("bresult") or "*"
        black, white = (players.get(game.get(colour)) for colour in ("black", "white"))
        facts = {"First": black, "Second": white, "Result": str(_RIF_RESULTS.get(result, result))}
        facts |= {"Event": events.get(game.get("tournament")), "Round": game.get("round")}
        for name in filter(facts.get, facts):
            draft.add_tag(line, name, clean_text(facts[name] or ""))
        draft.add_moves(line, " ".join(clean_text(game.findtext("move") or "").split()))
        yield draft


def _are_offsets(source: Source) -> bool:
    texts = [line.text for line in source.head]
    return all(map(_OFFSETS.fullmatch, texts)) and any(map(_TWO_OFFSETS.search, texts))


def _read_offsets(source: Source, line: Line) -> Draft | None:
    """An opening, as pairs that count right and down from the centre."""
    draft, number = Draft(line.number, notation=OWN), line.number
    if not source.game or source.game.name != GOMOKU:
        return draft.fail(number, "offsets do not give the board; name it with --game gomoku")
    size = shape_of(source.game)[0]
    for pair in re.finditer(_OFFSET, line.text):
        column, row = (size // 2 + int(offset) for offset in pair.groups())
        draft.add_moves(number, _cell(draft, number, pair[0], column, row, size))
    return draft if _OFFSETS.fullmatch(line.text) else None


def _begins_with(pattern: str) -> Callable[[Source], object]:
    """The first line of these forms may look like a title, or be as long as the whole file."""

    def claims(source: Source) -> bool:
        found = re.search(rf'(?<![^\r\n])[ \t\ufeff",;]*(?:{pattern})', source.text[:10_000], re.I)
        above = clean_lines(source.text[: found.start()] if found else "")
        return bool(found) and all(line.is_filler or is_title(line) for line in above)

    return claims


SGF = Form("sgf", "SGF", _begins_with(r"\(\s*;\s*[A-Z]+\s*\["), _read_sgf)
PSQ = Form("psq", "a Piskvork record", _begins_with(_PSQ_HEADER.pattern), _read_psq)
RIF = Form("rif", "a RenjuNet database", _begins_with(r"<\?xml|<database"), _read_rif)
FORMS = (RIF, SGF, PSQ)
OFFSETS = a_line_each("offsets", "Gomocup's offsets", _read_offsets)._replace(claims=_are_offsets)
