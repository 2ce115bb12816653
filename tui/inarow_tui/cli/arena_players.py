"""Making the players that `inarow arena` was given, in whichever process plays the game."""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache

from inarow import Agent, Game, SpecError, load_agent
from inarow.agents.external import External, command_of
from inarow.agents.learner import Learner
from inarow.learning import Brain
from inarow.registry import resolve_agent
from inarow.spec import split_spec


class Loader:
    """Checks the players at once, and carries the learners' brains to workers that have none."""

    def __init__(self, game: Game, players: Sequence[str]) -> None:
        self._brains: dict[str, bytes] = {}
        for spec in players:
            if (command := command_of(spec)) is not None:
                External(game, command).close()
            elif split_spec(spec)[0] == "human":
                raise SpecError("the arena is for agents; a person plays with `inarow play`")
            elif issubclass(resolve_agent(spec, game)[0], Learner):
                from inarow_saves.brains import load_player

                learner = load_player(spec, game)
                assert isinstance(learner, Learner)
                self._brains[spec] = zlib.compress(json.dumps(learner.brain.pack()).encode())

    def __call__(self, spec: str, game: Game, seed: int) -> Agent:
        if (command := command_of(spec)) is not None:
            return External(game, command)
        agent = load_agent(spec, game, seed)
        if isinstance(agent, Learner):
            agent.brain = _brain(self._brains[spec])
        return agent


@lru_cache(32)
def _brain(packed: bytes) -> Brain:
    """Games can share a brain, since nothing learns in the arena."""
    return Brain.unpack(json.loads(zlib.decompress(packed)))
