"""The match screen at a table in the lobby: what it says, and its chat."""

import math

from textual.content import Content

from inarow import Player
from inarow_tui.lobby.chat_box import ChatBox
from inarow_tui.lobby.keys import ALLOW, CLAIM, LINK, MUTE, TAKEBACK, TALK
from inarow_tui.lobby.link_screen import LinkScreen
from inarow_tui.lobby.messages import Mute, span_words
from inarow_tui.lobby.remote_match import RemoteMatch
from inarow_tui.match.keys import DECLINE, MATCH_KEYS, REMATCH, REVIEW
from inarow_tui.match.screen import MatchScreen
from inarow_tui.match.wording import ASKING, SideSummary, StatusLine, Wording, rule_words
from inarow_tui.ui.keys import BACK

_NAME_BESIDE_RATING = 8


class RemoteWording(Wording[RemoteMatch]):
    def details(self) -> list[str]:
        table = self.controller.table
        details = [*rule_words(self.controller.match.game), str(table.pace)]
        if self.controller.event:
            details.insert(0, f"round {table.tags.get('Round')}")
        if table.private:
            details.append("private")
        if table.watchers:
            details.append(f"{table.watchers} watching")
        return details

    def card(self, side: Player) -> SideSummary:
        card, table = super().card(side), self.controller.table
        if table.ratings and (change := table.tags.get(f"{side.name.title()}RatingDiff")):
            name = Content(card.name).truncate(_NAME_BESIDE_RATING, ellipsis=True).plain
            return card._replace(name=f"{name} {table.ratings[side]} {change}")
        phrases = ["you"] if side == table.side else [] if table.present[side] else ["away"]
        if table.ratings:  # The side to move has room for fewer words, and so has a phone.
            phrases.append(f"{self.by_keys('lobby ') * (not card.active)}{table.ratings[side]}")
        if card.active and table.pace.days:
            phrases.append(span_words(self.controller.move_in or 0).removesuffix(" left"))
        elif (card.active and self.names_keys) or not table.ratings:
            phrases.append(card.doing)
        return card._replace(doing=" · ".join(phrases))

    def remark(self) -> tuple[str, str] | None:
        """The rule for newcomers gives way to the chat."""
        return ("", "") if self.controller.lobby.chat else None

    def under_way(self) -> StatusLine:
        controller, side = self.controller, self.controller.table.side
        to_move = f"{self.name(controller.match.turn)} to move"
        if side is None:
            return StatusLine(to_move, detail="You are watching.")
        other = self.name(side.other)
        if controller.asked_to_take_back:
            how = f"{self.key(ALLOW)} allows it; {self.key(DECLINE)} declines."
            return StatusLine(f" {other} asks to take a move back ", ASKING, self.by_keys(how))
        if left := controller.claim_in:
            countdown = f"Claim the win in {math.ceil(left)} s."
            return StatusLine(f"{other} is away", "bold $warning", countdown)
        if left is not None:
            how = self.by_keys(f"{self.key(CLAIM)} claims the win.")
            return StatusLine(f" {other} has gone ", ASKING, how)
        if controller.can_move:
            return StatusLine("Your move", "bold $accent", self._pending())
        return StatusLine(to_move, detail=self._pending())

    def _pending(self) -> str:
        controller, table = self.controller, self.controller.table
        if controller.premove is not None:
            return f"Your next move is set. {self.by_keys(self.key(BACK), 'Back')} withdraws it."
        if table.takeback is not None:
            return "You have asked to take your move back."
        if controller.draw_offer is not None:
            return "You have offered a draw."
        if table.pace.days and not controller.can_move:
            return "You can leave: you will be told when it is your turn."
        if controller.move_in is not None and not table.pace.days:
            return f"{math.ceil(controller.move_in)} s for the first move."
        return ""

    def what_next(self) -> str:
        controller, side = self.controller, self.controller.table.side
        why, rematch, review = controller.record.termination, self.key(REMATCH), self.key(REVIEW)
        turned = self.by_keys(f"{review} shows where the game turned.")
        if side is None:
            return why or turned
        if controller.event:
            back = self.by_keys(self.key(BACK), "Back")
            return f"{why} {back} keeps you in the tournament.".strip()
        other = self.name(side.other)
        if controller.rematch_offer == side.other:
            return f"{other} wants a rematch{self.by_keys(f': {rematch} accepts')}."
        if controller.rematch_offer == side and controller.table.present[side.other]:
            return f"Waiting for {other} to accept the rematch."
        if controller.table.present[side.other]:
            return why or self.by_keys(f"{rematch} offers a rematch; {review} reviews the game.")
        return why or f"{other} has left. {turned}".strip()


class RemoteMatchScreen(MatchScreen):
    BINDINGS = [CLAIM, ALLOW, TAKEBACK, *MATCH_KEYS[:-2], TALK, MUTE, LINK, *MATCH_KEYS[-2:]]

    def __init__(self, controller: RemoteMatch) -> None:
        super().__init__(controller, RemoteWording(controller))
        self._lobby, self._table = controller.lobby, controller.table
        self.chat = ChatBox(self._lobby, self._table.id)
        self._panel.compose_add_child(self.chat)

    def on_screen_resume(self) -> None:
        self.call_later(self.chat.resume)  # After Textual has given the board the focus.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "mute" and self._table.side is None:
            return False
        if action == "link":
            return not (self._table.private or self.controller.record.finished)
        if action in ("talk", "mute"):
            return self._lobby.summary.chat
        return super().check_action(action, parameters)

    def action_talk(self) -> None:
        self.chat.talk()

    def action_link(self) -> None:
        self.go(LinkScreen("This table", "Whoever opens this watches the game.", self._table.id))

    def action_mute(self) -> None:
        if (side := self._table.side) is not None:
            name = self._table.names[side.other]
            muted = name not in self._lobby.summary.muted
            self._lobby.ask(Mute(name, muted))
            self.controller.say(f"{name} is {'muted' if muted else 'heard again'}.")
