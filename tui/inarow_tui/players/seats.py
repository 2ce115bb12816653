"""Who sits on a side: a person, a level or a named agent."""

from typing import TYPE_CHECKING

from inarow import Game, Player, SpecError, Termination, load_game
from inarow.registry import resolve_agent
from inarow.spec import is_program, split_spec
from inarow.wording import quoted
from inarow_saves import Record, Seat, clean_name

if TYPE_CHECKING:
    from inarow.arena import Result

HUMAN = "human"
ENDINGS = {
    Termination.RESIGNATION: "by resignation",
    Termination.AGREEMENT: "by agreement",
    Termination.FORFEIT: "by forfeit",
    Termination.DESERTION: "the other side left",
    Termination.ABANDONMENT: "it counts for nothing",
}
"""The words that follow `result_words`, for a game that the players ended."""


def is_person(seat: Seat) -> bool:
    return seat.player == HUMAN


def seat_for(spec: str, game: Game) -> Seat:
    """The seat of the player that `spec` names. A person may be nameless so far."""
    name, options = split_spec(spec)
    if name == HUMAN:
        # All that follows `name=` is the name, commas and all.
        key, equals, person = options.partition("=")
        if options and (key.strip().lower() != "name" or not equals):
            raise SpecError(f"a person is written human or human:name=Ada, not {quoted(spec)}")
        return Seat(clean_name(person))
    if is_program(spec):
        return Seat(options, spec.strip())
    _, values = resolve_agent(spec, game)
    detail = ", ".join(f"{key} {value}" for key, value in values.items())
    return Seat(name.title() + (f" ({detail})" if detail else ""), spec.strip())


def seat_pair(first: str, second: str, game: Game) -> tuple[Seat, Seat]:
    """Both seats, each with a name that tells it from the other."""
    seats = [seat_for(first, game), seat_for(second, game)]
    two_people = all(map(is_person, seats))
    names = [
        seat.name or (f"Player {number}" if two_people else "Player")
        for number, seat in enumerate(seats, 1)
    ]
    if names[0] == names[1]:
        names = [f"{names[0][:38]} {number}" for number in (1, 2)]
    return Seat(names[0], seats[0].player), Seat(names[1], seats[1].player)


def owner_of(first: Seat, second: Seat) -> Player | None:
    """The side of the only person. Of two at one keyboard, either might be the owner."""
    if is_person(first) == is_person(second):
        return None
    return Player.FIRST if is_person(first) else Player.SECOND


def result_words(record: Record) -> str:
    if record.winner is not None:
        return f"{record.seats[record.winner].name} wins"
    if record.ended_by is Termination.ABANDONMENT:
        return "Void"
    return "Draw" if record.finished else "Unfinished"


def record_of_result(result: "Result") -> Record:
    """A tournament's game as Past games keeps it. A program's command is kept as a name only."""
    game = load_game(result.pairing.game)
    first, second = (
        Seat(seat.name) if is_program(seat.player) else seat
        for seat in seat_pair(*result.pairing.players, game)
    )
    start, clock = result.pairing.start, result.pairing.clock
    times = result.times if clock else ()
    record = Record(game.spec, first, second, result.moves, start=start, control=clock, times=times)
    return record.ended(result.result, result.termination)
