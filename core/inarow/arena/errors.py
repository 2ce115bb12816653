"""What goes wrong with a tournament as a whole."""

from inarow.errors import InarowError


class ArenaError(InarowError):
    """A tournament that cannot start, or cannot go on."""
