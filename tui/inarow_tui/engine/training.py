"""One batch of training, as the engine runs it. Nothing is kept between batches."""

from random import Random
from threading import Event
from time import monotonic

from inarow import Match, Player
from inarow.games.tictactoe import TicTacToe
from inarow.learning import Brain, BrainError, Rewards, beatable, partner_move, train
from inarow_tui.engine.messages import Train, Trained

MAX_BATCH_GAMES = 100_000


def train_batch(job: Train, stop: Event) -> Trained:
    if not 0 < job.games <= MAX_BATCH_GAMES:
        raise BrainError(f"a batch is from 1 to {MAX_BATCH_GAMES:,} games")
    learners, began = Brain.unpack(job.brain), monotonic()
    training = train(learners, job.games, job.against, Rewards(*job.rewards), job.seed, stop)
    seconds = monotonic() - began
    sides = [Player.FIRST] if job.against == "self" else Player
    return Trained(
        brain=learners.pack(),
        count=[sum(counts) for counts in zip(*map(training.results, sides), strict=True)],
        risks=tuple(beatable(learners, side) for side in Player),
        sample=_sample(learners, job.against, Random(job.seed)),
        seconds=seconds,
    )


def _sample(brain: Brain, against: str, rng: Random) -> str:
    """A game such as those just played, to show. It teaches nothing."""
    match, learner = Match(TicTacToe()), rng.choice(list(Player))
    while not match.outcome:
        player = "self" if match.turn == learner else against
        match.play(partner_move(player, brain, match.state, rng))
    return match.position
