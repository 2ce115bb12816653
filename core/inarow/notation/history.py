"""A search for the moves behind a board, in steps, so that it can be cut short or raced."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def search(
    roots: Iterable[Node], children: Callable[[Node], Iterable[Node]], done: Callable[[Node], bool]
) -> Iterator[bool]:
    """Say of each node in turn whether it is a goal. Depth first, and the last child first."""
    stack, seen = list(roots), set()
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            yield done(node)
            stack.extend(children(node))


def disproved(steps: Iterator[bool], limit: int) -> bool:
    """Whether a search runs out of nodes, with no goal found, within `limit` steps."""
    return not any(islice(steps, limit)) and next(steps, None) is None
