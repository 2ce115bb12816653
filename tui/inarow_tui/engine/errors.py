"""How a job can fail."""

from inarow import InarowError


class EngineError(InarowError):
    """A job failed."""


class EngineLostError(EngineError):
    """The engine went away without an answer."""

    def __init__(self) -> None:
        super().__init__("the engine stopped unexpectedly")
