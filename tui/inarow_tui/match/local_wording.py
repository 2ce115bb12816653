"""What the match screen says in a local match."""

from inarow import LEVELS, Player, Termination, Thought
from inarow.game import Move
from inarow.wording import plural
from inarow_saves.record import MAX_NAME_LENGTH
from inarow_saves.series import Series, is_replay
from inarow_tui.match.bot_turns import PAUSES
from inarow_tui.match.keys import CONFIRM, DECLINE, HINT, REMATCH, REVIEW
from inarow_tui.match.local import LocalMatch
from inarow_tui.match.setup import next_level
from inarow_tui.match.wording import ASKING, SideSummary, StatusLine, Wording
from inarow_tui.study.hint import HintStep
from inarow_tui.ui.text import count_words


def effort_words(thought: Thought | None) -> str:
    if thought is None:
        return ""
    parts = [f"depth {thought.depth}"] if thought.depth else []
    if thought.nodes:
        parts.append(f"{count_words(thought.nodes)} nodes")
    return ", ".join(parts)


class LocalWording(Wording[LocalMatch]):
    NAME_CELLS = MAX_NAME_LENGTH

    def details(self) -> list[str]:
        record, details = self.controller.record, super().details()
        series = Series.before(record)
        if is_replay(record):
            details.append("replay")
        elif series.rounds > 1:
            details.append(f"round {series.played + 1} of {series.rounds}")
        if (series.rounds > 1 or series.played) and (draws := Series.after(record).draws):
            details.append(plural(draws, "draw"))
        if len(self.controller.sides) == 1 and record.owner is not None:
            details.append("rated" if record.rated else "practice")
        if record.assisted:
            details.append("assisted")
        return details

    def card(self, side: Player) -> SideSummary:
        controller, card = self.controller, super().card(side)
        series = Series.after(controller.record)
        if series.rounds > 1 or series.played:
            card = card._replace(points=series.wins[side] + series.draws / 2)
        if side in controller.sides:
            return card
        if self.figures and (effort := effort_words(controller.bots.thoughts.get(side))):
            return card._replace(doing=effort)
        if card.active and controller.thinking:
            return card._replace(doing=self.with_colour(side, "thinking…"))
        if (player := controller.record.seats[side].player) in LEVELS:
            level = f"level {LEVELS.index(player) + 1} of {len(LEVELS)}"
            return card._replace(doing=self.with_colour(side, level))
        return card._replace(doing=self.plays(side))

    def button_labels(self) -> dict[str, str]:
        series, level = Series.after(self.controller.record), next_level(self.controller.record)
        return {
            "rematch": "Next round" if series.played < series.rounds else "Rematch",
            "next_level": f"Play {level.title()}" if level else "",
        }

    def _label(self, move: Move) -> str:
        from inarow.coach.general import coach_for  # The first frame need not wait for it.

        match = self.controller.match
        return coach_for(match.game).label(match.state, move)

    def status(self) -> StatusLine:
        controller, adviser, status = self.controller, self.controller.adviser, super().status()
        if controller.notice or controller.resigning:
            return status
        if controller.guard.warning:
            how = f"{self.key(CONFIRM)} plays it; {self.key(DECLINE)} thinks again."
            move = self._label(controller.guard.move)
            return StatusLine(f" Play {move} anyway? ", ASKING, self.by_keys(how))
        if (hint := adviser.hint) and adviser.advice:
            if adviser.hint_step is not HintStep.MOVE:
                more = f"{self.key(HINT)} again shows the {adviser.hint_step.next.name.lower()}."
                return status._replace(detail=self.by_keys(more))
            words = f"Hint: {self._label(hint.move)}"
            if score := adviser.advice.scores.get(hint.move):
                words += f" ({score})"
            return status._replace(detail=words, detail_style="$success")
        if adviser.working:
            waiting = "Looking for a hint…" if adviser.hint_step else "Working out the scores…"
            return status._replace(detail=waiting)
        return status

    def remark(self) -> tuple[str, str] | None:
        controller, adviser = self.controller, self.controller.adviser
        if warning := controller.guard.warning:
            return "Careful", warning.advice
        if hint := adviser.hint:
            return adviser.hint_step.title, adviser.hint_step.words(hint)
        if adviser.show_threats and controller.match.game.moves(controller.state):
            from inarow_tui.study.wording import threat_words

            return "Threats", threat_words(controller.match.game, controller.state, adviser.threats)
        return None

    def under_way(self) -> StatusLine:
        controller, pace = self.controller, self.controller.pace
        name = controller.record.seats[controller.match.turn].name
        if not controller.sides:
            speed = f"Speed {pace.speed + 1} of {len(PAUSES)}"
            return StatusLine("Paused" if pace.paused else f"{name} is thinking", detail=speed)
        detail = ""
        if controller.draw_offer is not None:
            detail = "You have offered a draw."
        if controller.can_move:
            return StatusLine(f"{name} to move", detail=detail)
        return StatusLine(
            f"{name} is thinking" if controller.thinking else "Stopped", detail=detail
        )

    def what_next(self) -> str:
        record = self.controller.record
        if record.ended_by is Termination.TIME or not record.termination:
            return self._standing()
        if Series.before(record).rounds > 1:
            return f"{record.termination.removesuffix('.')}. {self._standing()}"
        return record.termination

    def _standing(self) -> str:
        series, again = Series.after(self.controller.record), self.key(REMATCH)
        if series.played < series.rounds:
            return self.by_keys(f"{again} starts round {series.played + 1}.")
        if series.rounds == 1:
            review = f"{self.key(REVIEW)} shows where the game turned."
            return self.by_keys(f"{again} starts a rematch; {review}")
        low, high = sorted(series.wins)
        if low == high:
            return f"The match is level, {high}-{low}."
        return f"{self.name(Player(series.wins.index(high)))} takes the match, {high}-{low}."
