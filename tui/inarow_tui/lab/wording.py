"""What the lab says: its status line, its counts and its help."""

from textual.content import Content

from inarow_tui.lab import keys
from inarow_tui.lab.controller import TRAINING, LabController, Mode
from inarow_tui.lab.plots import percent
from inarow_tui.lab.snapshot import GAME, Count
from inarow_tui.ui.keymap import Keymap
from inarow_tui.ui.keys import UNDO
from inarow_tui.ui.text import count_words, fit, spread

PARTNERS = {
    "self": "each other",
    "random": "random play",
    "perfect": "perfect play",
    "exploiter": "the exploiter",
}
PARTNER_NOTES = {
    "self": "They settle into a few lines, and neglect the rest.",
    "random": "Meets every board, but seldom punishes a slip.",
    "perfect": "Never loses, so the most to be learnt is a draw.",
    "exploiter": "Knows every weight, and aims at the weak ones.",
}
_LONG_TRAINING = 5000
_ABOUT = """\
Two learners, X and O, keep a weight for each free cell of each board that they meet, and pick \
cells in proportion. A cell never tried counts 50 more. After a game, its reward is added to \
every move made.

A heat map shows each cell's chance over its weight. [ ] marks the move.

Beatable is the exact chance that the best possible opponent, who knows every weight, wins. \
Training against that exploiter ({setup}) brings it down fastest.

Both plots run over the games so far, on a logarithmic scale."""


def about(keymap: Keymap) -> str:
    return _ABOUT.format(setup=keymap.name(keys.SETUP))


def status(lab: LabController, keymap: Keymap) -> tuple[str, str]:
    """The words and their style."""
    partner, outcome = PARTNERS[lab.partner], lab.match.outcome
    train, slow, beat = map(keymap.name, (keys.TRAIN, keys.SLOW, keys.BEAT))
    if lab.trouble:
        return f"Not kept: {lab.trouble}.", "bold $error"
    if lab.undoable:
        return f"{lab.notice} {keymap.name(UNDO)} undoes that.", "bold $warning"
    if lab.notice == TRAINING:
        return f"{TRAINING} {train} stops them, and then you can play.", "bold $warning"
    if lab.notice:
        return lab.notice, "bold $warning"
    if lab.mode is Mode.FAST:
        speed = f", {count_words(lab.speed)} games a second" if lab.speed else ""
        return f"Training against {partner}{speed}. {train} stops.", "$accent"
    if lab.mode is Mode.SLOW:
        return f"Slow motion, against {partner}. {slow} leaves it.", "$accent"
    if lab.mode is Mode.SHOW:
        return _showing(lab, keymap), "$accent"
    side = GAME.sides[lab.person]
    stuck = lab.in_training.games > _LONG_TRAINING and max(lab.history.risks[-1]) > 0.5
    if not outcome and stuck and lab.partner != "exploiter":
        advice = f"{beat} shows how, and {keymap.name(keys.SETUP)} offers the exploiter."
        return f"Your move, as {side}. Still beatable: {advice}", ""
    if not outcome:
        return f"Your move, as {side}. Or press {train}, and watch them learn.", ""
    # The person has already changed sides.
    result = "The learner wins" if outcome.winner == lab.person else "You win"
    again = f"{keymap.name(keys.NEXT_GAME)} plays again, as {side}."
    return f"{'Draw' if outcome.winner is None else result}. {again}", "bold"


def _showing(lab: LabController, keymap: Keymap) -> str:
    victim, other = GAME.sides[lab.victim], GAME.sides[1 - lab.victim]
    what_next = f"{keymap.name(keys.BEAT)} tries {other}; {keymap.name(keys.NEXT_GAME)} plays."
    if not lab.history.risks[-1][lab.victim]:
        return f"Nothing beats the {victim} learner. {what_next}"
    if not lab.match.outcome:
        return f"How the best opponent beats the {victim} learner…"
    chance = percent(lab.line_chance)
    return f"{victim} walks into this line {chance} of the time. {what_next}"


def result_names(lab: LabController) -> tuple[str, str, str]:
    """A training game's three ends."""
    return ("X won", "drawn", "O won") if lab.partner == "self" else ("won", "drawn", "lost")


def counts(lab: LabController, width: int, height: int) -> Content:
    def table(title: str, names: tuple[str, str, str], count: Count) -> list[Content]:
        lines = [spread(Content.styled(title, "bold"), Content(f" {count.games:,}"), width)]
        for name, number in zip(names, (count.won, count.drawn, count.lost), strict=True):
            share = f"{number / count.games:.0%}" if count.games else ""
            figures = Content(f"{number:,}")
            left = fit(f" {name}", 9, "$muted") + fit(share, 4, "$muted", right=True)
            lines.append(spread(left, figures, width))
        return lines

    lines = [
        *table("Games with you", ("it won", "drawn", "you won"), lab.with_person),
        *([Content()] if height > 8 else []),
        *table("Training", result_names(lab), lab.in_training),
    ]
    return Content("\n").join(lines)
