"""The settings and tables of the matchstick game."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from oddsbook.config import RISING, Named, Probability, Section, Whole
from oddsbook.store import Column, Table
from oddsbook.tables.job import Filled, Job, Shift, table_job
from oddsbook_solvers.matchstick import Matchstick, optimal_strategy, thresholds

_RANK = "A position among the unused multipliers, 1 being the smallest."
_COUNT = Column("count", "int32", "How many sticks show the marked side.", "sticks")

COUNTS = Table(
    "counts",
    "The chance of each count in one throw.",
    key=(_COUNT,),
    values=(
        Column("probability", "float64", "The chance of this count.", exact=True),
        Column("at_least", "float64", "The chance of this count or more.", exact=True),
    ),
)
THRESHOLDS = Table(
    "thresholds",
    "The counts at which the best choice moves up one multiplier.",
    key=(
        Column("throws_left", "int32", "The throws to come after the one being decided."),
        Column("rank", "int32", _RANK),
    ),
    values=(
        Column(
            "threshold",
            "float64",
            "A count above this takes a higher rank. It is also the mean count that the "
            "multiplier of this rank gets in the throws left.",
            "sticks",
            exact=True,
        ),
    ),
)
STRATEGY = Table(
    "strategy",
    "Which multiplier to use.",
    key=(
        Column("strategy", "string", "`optimal`."),
        Column("throw", "int32", "The throw being decided, from 1."),
        _COUNT,
    ),
    values=(Column("rank", "int32", _RANK),),
)


class MatchstickGame(Section):
    sticks: Annotated[Whole, Field(ge=1, le=100)] = 10
    chance: Probability = Fraction(1, 4)
    multipliers: Annotated[
        tuple[Annotated[Whole, Field(ge=-10_000, le=10_000)], ...],
        Field(min_length=1, max_length=100),
        RISING,
    ] = tuple(range(1, 11))

    def fill(self, shift: Shift) -> Filled:
        game = Matchstick(self.sticks, self.chance, self.multipliers)
        chances = game.count_chances()
        yield COUNTS, COUNTS.rows((n, p, sum(chances[n:])) for n, p in enumerate(chances))
        yield (
            THRESHOLDS,
            THRESHOLDS.rows(
                (throws_left, rank, mean)
                for throws_left, means in enumerate(thresholds(game))
                for rank, mean in enumerate(means, start=1)
            ),
        )
        yield (
            STRATEGY,
            STRATEGY.rows(
                ("optimal", throw, count, rank)
                for throw, ranks in enumerate(optimal_strategy(game), start=1)
                for count, rank in enumerate(ranks)
            ),
        )


Settings = Named[MatchstickGame]


def jobs(settings: Settings) -> Iterator[Job]:
    for name, game in settings.items():
        tables = (COUNTS, THRESHOLDS, STRATEGY)
        yield table_job(f"matchstick/{name}", tables, game.parameters(), game.fill)
