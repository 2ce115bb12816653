"""What the match screen says at a table in the lobby."""

import math

from inarow import Player
from inarow_tui.lobby.keys import CLAIM
from inarow_tui.lobby.remote_match import RemoteMatch
from inarow_tui.match.keys import REMATCH, REVIEW
from inarow_tui.match.wording import ASKING, Card, Status, Wording


class RemoteWording(Wording[RemoteMatch]):
    def details(self) -> list[str]:
        details, table = super().details(), self.controller.table
        if table.private:
            details.append("private")
        if table.watchers:
            details.append(f"{table.watchers} watching")
        return details

    def card(self, side: Player) -> Card:
        card, table = super().card(side), self.controller.table
        if side == table.side:
            return card._replace(doing=f"you · {card.doing}")
        if not table.present[side]:
            return card._replace(doing=f"away · {card.doing}")
        return card

    def under_way(self) -> Status:
        controller, side = self.controller, self.controller.table.side
        to_move = f"{self.name(controller.match.turn)} to move"
        if side is None:
            return Status(to_move, detail="You are watching.")
        other = self.name(side.other)
        if left := controller.claim_in:
            countdown = f"Claim the win in {math.ceil(left)} s."
            return Status(f"{other} is away", "bold $warning", countdown)
        if left is not None:
            return Status(f" {other} has gone ", ASKING, f"{self.key(CLAIM)} claims the win.")
        offered = "" if controller.draw_offer is None else "You have offered a draw."
        if controller.can_move:
            return Status("Your move", "bold $accent", offered)
        return Status(to_move, detail=offered)

    def what_next(self) -> str:
        controller, side = self.controller, self.controller.table.side
        why, rematch, review = controller.record.termination, self.key(REMATCH), self.key(REVIEW)
        if side is None:
            return why or f"{review} shows where the game turned."
        other = self.name(side.other)
        if controller.rematch_offer == side.other:
            return f"{other} wants a rematch: {rematch} accepts."
        if controller.rematch_offer == side:
            return f"Waiting for {other} to accept the rematch."
        if controller.table.present[side.other]:
            return why or f"{rematch} offers a rematch; {review} reviews the game."
        return why or f"{other} has left. {review} shows where the game turned."
