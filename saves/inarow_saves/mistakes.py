"""The owner's mistakes, as cards to be tried again."""

from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

import msgspec

from inarow import InarowError, Match, Thought, load_game
from inarow.coach.verdict import IN_SIGHT, horizon, is_grave, is_worth_drilling
from inarow.packing import PackedThought, pack_thought, unpack_thought
from inarow_saves.record import Record
from inarow_saves.schedule import CardKey, Deck, add_card, load_cards, save_answer
from inarow_saves.store import Store

if TYPE_CHECKING:  # Home counts the mistakes, and need not wait for the coach.
    from inarow import Review
    from inarow.coach.judgement import Judgement


class Mistake(msgspec.Struct, frozen=True):
    game: str
    position: str
    played: str
    opponent: str
    thought: PackedThought
    advice: str = ""
    """What the review said of it."""

    def posed(self) -> tuple[Match, Thought]:
        """The position before the mistake, and the analyst's thought about it."""
        match = Match(load_game(self.game), self.position)
        return match, unpack_thought(match.game, match.state, self.thought)


def keep_mistakes(store: Store, record: Record, review: "Review") -> None:
    """Make puzzles of the owner's key moments in a game. One already stored keeps its schedule."""
    if record.id is None or record.owner is None:
        return
    for judged in filter(None, map(review.judgement, review.lessons)):
        if judged.side == record.owner and _is_fair(judged):
            game, before = review.game, judged.ply - 1
            mistake = Mistake(
                game.spec,
                record.match().cut(before).position,
                game.format_move(judged.move),
                record.seats[judged.side.other].name,
                pack_thought(game, review.thoughts[before]),
                judged.advice,
            )
            key = CardKey(Deck.MISTAKES, mistake.game, mistake.position)
            add_card(store, key, msgspec.json.encode(mistake).decode())


def answer_mistake(store: Store, before: Match, right: bool, today: date) -> None:
    """Schedule the card of the mistake that was made in this position, if there is one."""
    key = CardKey(Deck.MISTAKES, before.game.spec, before.position)
    if any(card.position == key.position for card in load_cards(store, key.deck, key.game)):
        save_answer(store, key, right, today)


def _is_fair(judged: "Judgement") -> bool:
    """Whether a mistake is grave, and shows within few enough moves to make a fair puzzle."""
    score, best = judged.score, judged.best_score
    in_sight = horizon(score, best) <= IN_SIGHT
    return is_grave(judged.verdict) and is_worth_drilling(score, best) and in_sight


def due_mistakes(store: Store, game: str, today: date) -> list[Mistake]:
    """Those that have waited longest first, and then the new ones, from the latest game back."""
    found = []
    for card in load_cards(store, Deck.MISTAKES, game):
        if card.is_due(today):
            with suppress(msgspec.DecodeError):
                found.append(msgspec.json.decode(card.data, type=Mistake))
    return found


def first_usable(mistakes: list[Mistake]) -> Mistake | None:
    """The first that can be set: a row may be damaged, or a plug-in's rules may have changed."""
    for mistake in mistakes:
        with suppress(InarowError, KeyError):
            if mistake.posed()[1].scores:
                return mistake
    return None


def unsummarised_games(store: Store, limit: int) -> list[Record]:
    """The owner's latest games whose review is unfinished, or from before there were puzzles."""
    query = (
        "SELECT id FROM reviews JOIN games ON id = game_id WHERE owner IS NOT NULL"
        " AND id NOT IN (SELECT game_id FROM summaries) ORDER BY id DESC LIMIT ?"
    )
    ids = [id for (id,) in store.database.read(query, [limit])]
    return list(filter(None, map(store.get, reversed(ids))))
