"""What the lab says: its status line, its counts and its help."""

from textual.content import Content

from inarow.learning import DEFAULT_BRAIN
from inarow_tui.lab import keys
from inarow_tui.lab.controller import TRAINING, LabController, LabMode
from inarow_tui.lab.plots import percent
from inarow_tui.lab.training import GAME, Count
from inarow_tui.ui.keys import UNDO, Keymap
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
_SHARE_END = 13
_ABOUT = """\
Two learners, X and O, keep a weight for each free cell of each board that they meet, and pick \
cells in proportion. A cell never tried counts 50 more. After a game, its reward is added to \
every move made.

A heat map shows each cell's chance over its weight. [ ] marks the move.

"Can it be beaten?" is the exact chance that the best possible opponent, who knows every weight, \
wins. Training against that exploiter ({exploit}) brings it down fastest.

Both plots run over the games so far, on a logarithmic scale."""


def about(keymap: Keymap) -> str:
    return _ABOUT.format(exploit=keymap.name(keys.EXPLOIT))


def settings(lab: LabController) -> str:
    """The brain, unless it is the usual one, and the rewards."""
    win, draw, loss = lab.rewards.win, lab.rewards.draw, lab.rewards.loss
    lost = f"costs {-loss}" if loss < 0 else f"earns {loss}"
    if lab.name == DEFAULT_BRAIN:
        return f"A win earns {win}, a draw {draw}; a loss {lost}"
    return f"Brain {lab.name}: a win earns {win}, a draw {draw}; a loss {lost}"


def status(lab: LabController, keymap: Keymap) -> tuple[str, str]:
    """The words and their style."""
    partner, outcome = PARTNERS[lab.partner], lab.match.outcome
    train, slow, beat, exploit = map(keymap.name, (keys.TRAIN, keys.SLOW, keys.BEAT, keys.EXPLOIT))
    if lab.error:
        return f"Not kept: {lab.error}.", "bold $error"
    if lab.undoable:
        return f"{lab.notice} {keymap.name(UNDO)} undoes that.", "bold $warning"
    if lab.notice == TRAINING:
        return f"{TRAINING} {train} stops them, and then you can play.", "bold $warning"
    if lab.notice:
        return lab.notice, "bold $warning"
    if lab.mode is LabMode.FAST:
        speed = f", {count_words(lab.speed)} games a second" if lab.speed else ""
        return f"Training against {partner}{speed}. {train} stops.", "$accent"
    if lab.mode is LabMode.SLOW:
        return f"Slow motion, against {partner}. {slow} leaves it.", "$accent"
    if lab.mode is LabMode.SHOW:
        return _showing(lab, keymap), "$accent"
    side = GAME.sides[lab.person]
    stuck = lab.in_training.games > _LONG_TRAINING and max(lab.history.risks[-1]) > 0.5
    if not outcome and stuck and lab.partner != "exploiter":
        advice = f"{beat} shows how; {exploit} trains on the exploiter."
        return f"Your move, as {side}. Still beatable: {advice}", ""
    if not outcome:
        fastest = "" if lab.partner == "exploiter" else f"; with {exploit} they learn fastest"
        return f"Your move, as {side}. Or press {train}, and watch them learn{fastest}.", ""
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
            left = fit(f" {name}", 9, "$muted")
            if width - len(f"{count.games:,}") > _SHARE_END:
                left += fit(share, 4, "$muted", right=True)
            lines.append(spread(left, figures, width))
        return lines

    with_person = table("With you", ("it won", "drawn", "you won"), lab.with_person)
    training = table("Training", result_names(lab), lab.in_training)
    if height < len(with_person) + len(training):
        del with_person[2]  # The draws, which are what the rest leave.
    elif height > len(with_person) + len(training):
        with_person.append(Content())
    return Content("\n").join([*with_person, *training])
