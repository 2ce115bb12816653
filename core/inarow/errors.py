"""The errors that inarow raises for bad input. Each message names the cause."""


class InarowError(Exception):
    """The base of every error that is the input's fault rather than the program's."""


class NotationError(InarowError, ValueError):
    """Text that does not spell a move."""


class BoardError(NotationError):
    """Text that is meant as a board, but is misspelt or shows what no game can lead to."""


class IllegalMoveError(InarowError, ValueError):
    """A well-formed move that the rules forbid in this position."""


class GameOverError(InarowError, ValueError):
    """An agent was asked to move in a finished game."""


class SpecError(InarowError, ValueError):
    """An unknown game or player, or a bad option for one."""


class PluginError(SpecError):
    """A game or an agent from another package that does not work."""


class ConformanceError(InarowError):
    """A game that breaks a promise of the `Game` protocol."""


class ForfeitError(InarowError):
    """An outside program that failed to give a legal move, and so loses the game."""


def quoted(text: str, limit: int = 40) -> str:
    """Someone's text as it may stand in a message: short, in quotes, control codes spelt out."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def one_line(text: str, limit: int = 200) -> str:
    """Another program's message as one short line, free of control codes."""
    return "".join(filter(str.isprintable, " ".join(text.split())))[:limit]
