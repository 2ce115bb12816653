"""The learner as a player in a match. Its brain is in the store, so it plays in this process."""

from inarow import Game, Match, Player, Thought, load_agent
from inarow.agents.learner import Learner
from inarow.spec import split_spec
from inarow_saves import Record, Seat, Store
from inarow_saves.brains import load_brain, stored_rewards, teach_brain


def is_learner(seat: Seat) -> bool:
    return split_spec(seat.player)[0] == "learner"


def _learner(seat: Seat, game: Game, seed: int | None = None) -> Learner:
    agent = load_agent(seat.player, game, seed)
    assert isinstance(agent, Learner)
    return agent


def think(store: Store, seat: Seat, match: Match, seed: int) -> Thought:
    learner = _learner(seat, match.game, seed)
    learner.brain = load_brain(store, learner.brain_name)
    return learner.think(match.state)


def teach(store: Store, record: Record, match: Match) -> None:
    """Reward each learner's moves in a game that has just ended."""
    for side in Player:
        if is_learner(seat := record.seats[side]):
            name = _learner(seat, match.game).brain_name
            teach_brain(store, name, match.moves, [side], stored_rewards(store))
