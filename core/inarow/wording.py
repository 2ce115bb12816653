"""Numbers as they stand in a sentence."""


def plural(number: int, noun: str) -> str:
    """`1 game`, `1,200 games`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
