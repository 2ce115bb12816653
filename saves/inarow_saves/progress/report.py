"""All that is known of the owner's progress in one game. No game is read to find it out."""

from collections import Counter
from dataclasses import dataclass

from inarow import LEVELS
from inarow.levels import FIRST_LEVEL, first_rating, level_on_offer, level_ratings
from inarow.rating import Rating
from inarow_saves.games import CLAIMED
from inarow_saves.progress.own_games import REPEATS, results_by_opponent
from inarow_saves.progress.rated_games import count_results, game_at_stake, rating_history
from inarow_saves.puzzles import puzzle_rating
from inarow_saves.record import Record
from inarow_saves.reviews import load_summaries
from inarow_saves.store import Store

MAX_RATINGS = 200
MAX_REVIEWS = 50
_REVIEWS_SEARCHED = 2000


@dataclass(frozen=True)
class Report:
    """Its series run from the oldest to the latest, and each point has its date."""

    game: str
    ratings: list[tuple[Rating, str]]
    rated_games: int
    puzzle_rating: Rating | None
    accuracies: list[tuple[float, str]]
    """In per cent, of the reviewed games that had no help."""
    motifs: Counter[str]
    """How many of the owner's bad moves had each motif, in the latest reviewed games."""
    reviewed_games: int
    results: dict[str, Counter[str]]
    """The games `won`, `drawn` and `lost` by the agent's name, which is `human` in a lobby."""
    at_stake: Record | None

    @property
    def rating(self) -> Rating | None:
        return self.ratings[-1][0] if self.ratings else None

    @property
    def next_level(self) -> str:
        """One that suits the rating or, without one, the level above the best that was beaten."""
        if self.rating:
            before = self.ratings[-2][0] if self.ratings[1:] else first_rating(self.game)
            return level_on_offer(self.game, before, self.rating)
        won = {opponent for opponent, results in self.results.items() if results["won"]}
        beaten = [n for n, level in enumerate(LEVELS) if level in won]
        return LEVELS[min(max(beaten) + 1, len(LEVELS) - 1)] if beaten else FIRST_LEVEL


def load_report(store: Store, game: str) -> Report:
    database = store.database
    query = f"""SELECT id, owner, assisted, date
        FROM (SELECT game_id FROM summaries ORDER BY game_id DESC LIMIT {_REVIEWS_SEARCHED})
        CROSS JOIN games ON id = game_id
        WHERE game = ? AND owner IN (0, 1) AND imported IN (0, {CLAIMED}) AND result != '*'
        AND id NOT IN ({REPEATS})
        ORDER BY id DESC LIMIT {MAX_REVIEWS}"""
    reviewed = list(database.read(query, [game]))
    summaries = load_summaries(store, [id for id, *_ in reviewed])
    accuracies = []
    motifs: Counter[str] = Counter()
    for id, owner, assisted, date in reversed(reviewed):
        if summary := summaries.get(id):
            motifs.update(summary.motifs[owner])
            if (accuracy := summary.accuracy[owner]) is not None and not assisted:
                accuracies.append((accuracy, str(date)))
    return Report(
        game,
        rating_history(database, game, MAX_RATINGS) if level_ratings(game) else [],
        count_results(database, game),
        puzzle_rating(store, game),
        accuracies,
        motifs,
        len(summaries),
        results_by_opponent(database, game),
        game_at_stake(store, game),
    )
