"""`inarow move`."""

from typing import Annotated

import typer

from inarow import load_game
from inarow_tui.cli.lines import Positions
from inarow_tui.cli.options import GameArgument, Seed, TextFormat, note_engine, require_agent


def move(
    game: GameArgument,
    player: Annotated[
        str, typer.Argument(metavar="PLAYER", help="A level, such as hard, or an agent.")
    ],
    seed: Seed = None,
    format: TextFormat = None,
) -> None:
    """Read a position a line, and print the player's move for each."""
    from inarow_saves.brains import load_player

    rules = load_game(game)
    require_agent(player)
    note_engine(rules, player)
    agent = load_player(player, rules, seed)
    positions = Positions(rules, format)

    def answer(line: str) -> str:
        match = positions.read(line)
        agent.follow(match)
        return rules.format_move(agent.think(match.state).move)

    positions.answer(answer)
