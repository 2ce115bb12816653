"""Who plays whom, on which side, from which opening."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from random import Random
from typing import Any

from inarow.arena.openings import openings
from inarow.errors import InarowError
from inarow.game import Game

MAX_PLAYERS = 32


class ArenaError(InarowError):
    """A tournament that cannot start, or cannot go on."""


@dataclass(frozen=True)
class Pairing:
    """All that decides one game. Numbers count from 0, and pairs are in the order of play.

    `entrants` are places in the list of players, where the same spec may stand twice.
    """

    number: int
    game: str
    players: tuple[str, str]
    entrants: tuple[int, int]
    opening: tuple[str, ...]
    seed: int

    def pack(self) -> dict[str, Any]:
        """The pairing as JSON values."""
        return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(self).items()}

    @classmethod
    def unpack(cls, packed: dict[str, Any]) -> Pairing:
        return cls(**with_tuples(packed))


def with_tuples(packed: dict[str, Any]) -> dict[str, Any]:
    return {k: tuple(v) if isinstance(v, list) else v for k, v in packed.items()}


def count(players: Sequence[str], rounds: int) -> int:
    """How many games a tournament has, at `rounds` games for each pair."""
    return len(players) * (len(players) - 1) // 2 * rounds


def pairings(
    game: Game, players: Sequence[str], rounds: int, seed: int | None = None
) -> Iterator[Pairing]:
    """A round robin, made as it is read. Every pair plays once before any plays again.

    Each opening serves two rounds, with the sides swapped in the second.
    """
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise ArenaError(f"a tournament takes 2 to {MAX_PLAYERS} players, not {len(players)}")
    return _round_robin(game, tuple(players), rounds, Random(seed))


def _round_robin(
    game: Game, players: Sequence[str], rounds: int, random: Random
) -> Iterator[Pairing]:
    pairs = list(combinations(range(len(players)), 2))
    book = openings(game, Random(random.getrandbits(64)))
    for lap in range(rounds):
        if lap % 2 == 0:
            opening = next(book)
        for number, (a, b) in enumerate(pairs, lap * len(pairs)):
            # By the parity of a + b, everyone starts about half the games of a single round.
            if (a + b + lap) % 2 == 0:
                a, b = b, a
            seed = random.getrandbits(48)  # Exact in any reader of JSON.
            yield Pairing(number, game.spec, (players[a], players[b]), (a, b), opening, seed)
