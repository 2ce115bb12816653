"""Games and agents by name, ours and those of plug-ins."""

from inarow.registry.catalogue import Registry
from inarow.registry.names import (
    AGENTS,
    GAMES,
    LEVELS,
    agent_names,
    game_names,
    load_agent,
    load_game,
    plugin_problems,
    resolve_agent,
)

__all__ = [
    "AGENTS",
    "GAMES",
    "LEVELS",
    "Registry",
    "agent_names",
    "game_names",
    "load_agent",
    "load_game",
    "plugin_problems",
    "resolve_agent",
]
