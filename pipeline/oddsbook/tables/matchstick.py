"""The settings and tables of the matchstick game."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from oddsbook.config import RISING, Named, Probability, Section, Whole
from oddsbook.store import Column, Table
from oddsbook.tables.distribution import median_and_mode, score_rows, scores_table, summary_table
from oddsbook.tables.job import TINY, Filled, Job, Needs, Shift, table_job
from oddsbook_solvers.matchstick import scores
from oddsbook_solvers.matchstick.book import improved_strategy, intuitive_strategy, random_strategy
from oddsbook_solvers.matchstick.game import Matchstick, Strategy
from oddsbook_solvers.matchstick.optimal import optimal_strategy, thresholds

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
        Column("strategy", "string", "`optimal`, or the book's `intuitive` or `improved`."),
        Column("throw", "int32", "The throw being decided, from 1."),
        _COUNT,
    ),
    values=(
        Column("rank", "int32", _RANK),
        Column("optimal_rank", "int32", "The optimal strategy's rank."),
        Column("departs", "bool", "Whether `rank` is worse than that, and not just a tie."),
    ),
)
_PLAYED = Column("strategy", "string", "`optimal`, `intuitive`, `improved` or `random`.")
SCORES = scores_table(_PLAYED, exact=True)
SUMMARY = summary_table(_PLAYED, exact=True)

_STRATEGIES = {
    "optimal": optimal_strategy,
    "intuitive": intuitive_strategy,
    "improved": improved_strategy,
}


class MatchstickGame(Section):
    sticks: Annotated[Whole, Field(ge=1, le=100)] = 10
    chance: Probability = Fraction(1, 4)
    multipliers: Annotated[
        tuple[Annotated[Whole, Field(ge=-10_000, le=10_000)], ...],
        Field(min_length=1, max_length=100),
        RISING,
    ] = tuple(range(1, 11))

    @property
    def game(self) -> Matchstick:
        return Matchstick(self.sticks, self.chance, self.multipliers)

    @property
    def has_scores(self) -> bool:
        return scores.distribution_work(self.game) <= scores.MAX_DISTRIBUTION_WORK

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if scores.moment_work(self.game) > scores.MAX_MOMENT_WORK:
            shorter = (replace(self.game, multipliers=self.multipliers[:n]) for n in count(1))
            most = next(g.throws for g in shorter if scores.moment_work(g) > scores.MAX_MOMENT_WORK)
            raise ValueError(
                f"with these sticks and this chance the limit is {most - 1} multipliers; "
                "a chance with a smaller denominator allows more"
            )
        return self

    def fill(self, shift: Shift) -> Filled:
        game = self.game
        chances, means = game.count_chances(), thresholds(game)
        yield COUNTS, COUNTS.rows((n, p, sum(chances[n:])) for n, p in enumerate(chances))
        rows = [(left, *each) for left, row in enumerate(means) for each in enumerate(row, start=1)]
        yield THRESHOLDS, THRESHOLDS.rows(rows)
        strategies = {name: derive(game) for name, derive in _STRATEGIES.items()}
        yield STRATEGY, STRATEGY.rows(_strategy_rows(strategies, means))
        yield from self._outcomes(strategies | {"random": random_strategy(game)}, shift)

    def _outcomes(self, strategies: dict[str, Strategy], shift: Shift) -> Filled:
        rows: list[tuple[Any, ...]] = []
        summary: list[tuple[Any, ...]] = []
        for name, strategy in strategies.items():
            shift.progress(len(summary), len(strategies))
            chances = scores.distribution(self.game, strategy) if self.has_scores else {}
            rows += score_rows(name, chances)
            score = scores.score(self.game, strategy)
            middle = median_and_mode(chances) if chances else (None, None)
            summary.append((name, score.mean, score.variance, score.std_dev, *middle))
        yield SUMMARY, SUMMARY.rows(summary)
        if self.has_scores:
            yield SCORES, SCORES.rows(rows)


def _strategy_rows(
    strategies: dict[str, Strategy], means: list[list[Any]]
) -> Iterator[tuple[Any, ...]]:
    for name, strategy in strategies.items():
        for throw, ranks in enumerate(strategy, start=1):
            for marked, rank in enumerate(ranks):
                best = strategies["optimal"][throw - 1][marked]
                departs = not best <= rank <= 1 + bisect_right(means[-1 - throw], marked)
                yield name, throw, marked, rank, best, departs


Settings = Named[MatchstickGame]


def jobs(settings: Settings) -> Iterator[Job]:
    for name, game in settings.items():
        tables = [COUNTS, THRESHOLDS, STRATEGY, SUMMARY] + [SCORES] * game.has_scores
        needs = Needs(memory_mb=1500, minutes=10, local=False) if game.game.throws > 12 else TINY
        yield table_job(f"matchstick/{name}", tables, game.parameters(), game.fill, needs=needs)
