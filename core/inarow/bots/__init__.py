"""Outside programs as players. `docs/reference/bots.md` is the guide.

They are in no registry, so that a player's name in a file or the store can never start a program.
"""

from collections.abc import Callable

from inarow.bots.codingame import CodinGame
from inarow.bots.gomocup import Gomocup
from inarow.bots.kaggle import Kaggle
from inarow.bots.outside import External, OutsideAgent
from inarow.errors import SpecError
from inarow.game import Game
from inarow.spec import is_program, split_spec
from inarow.wording import quoted

__all__ = ["External", "OutsideAgent", "command_of", "load_bot"]

_PROTOCOLS: dict[str, Callable[[Game, str], OutsideAgent]] = {
    "exec": External,
    "codingame": CodinGame,
    "kaggle": Kaggle,
    "gomocup": Gomocup,
}


def command_of(spec: str) -> str | None:
    """The COMMAND of `exec:COMMAND` and its like; None for any other player."""
    return split_spec(spec)[1] if is_program(spec) else None


def load_bot(spec: str, game: Game, seed: int | None = None) -> OutsideAgent:
    """The agent for `exec:COMMAND` or a spec of another protocol. Nothing starts yet."""
    if (command := command_of(spec)) is None:
        kinds = "exec:COMMAND, codingame:COMMAND, gomocup:COMMAND or kaggle:FILE"
        raise SpecError(f"{quoted(spec)} is not {kinds}")
    bot = _PROTOCOLS[split_spec(spec)[0]](game, command)
    bot.random.seed(seed)
    return bot
