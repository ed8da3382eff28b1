"""The settings and tables of the stopping games in Witt-Hansen's book."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from oddsbook.config import RISING, Probability, Whole
from oddsbook.store import Column, Table
from oddsbook.tables.job import Filled, Shift
from oddsbook.tables.stopping.common import (
    STEP,
    StoppingGame,
    decision_rows,
    decisions_table,
    threshold,
)
from oddsbook_solvers.stopping import book, solve

Money = Annotated[Whole, Field(ge=0, le=10**9)]

_SEEN = Column("seen", "string", "The prizes uncovered so far, rising, with spaces; `-` for none.")
_FATE = Column("fate", "int32", "The sum of the dice that loses everything.")
_BREAK_EVEN = "Go on below this amount, and stop above it."


class Mandagschancen(StoppingGame):
    prizes: Annotated[tuple[Money, ...], Field(min_length=1, max_length=100), RISING] = (
        10,
        10,
        25,
        25,
        50,
        50,
        100,
        100,
        250,
    )
    picks: Annotated[Whole, Field(ge=1, le=100)] = 3

    max_rows = 100_000
    tables = (
        decisions_table(
            "money", _SEEN, Column("prize", "int32", "The last prize uncovered.", "money")
        ),
        Table(
            "thresholds",
            "What the prize in hand must beat for stopping to be right.",
            key=(STEP, _SEEN),
            values=(threshold("money", "The value of going on."),),
        ),
    )

    @model_validator(mode="after")
    def _enough_prizes(self) -> Self:
        if self.picks > len(self.prizes):
            raise ValueError(f"picks is {self.picks}, but there are only {len(self.prizes)} prizes")
        return self

    def rows(self) -> int:
        boards = [1] + [0] * self.picks
        kinds = Counter(self.prizes)
        for copies in kinds.values():
            boards = [sum(boards[max(0, n - copies) : n + 1]) for n in range(self.picks + 1)]
        return 1 + sum(count * min(step, len(kinds)) for step, count in enumerate(boards))

    def fill(self, shift: Shift) -> Filled:
        decisions, thresholds = self.tables
        solution = solve(book.mandagschancen(self.prizes, self.picks))
        rows = list(
            decision_rows(solution, lambda at: (" ".join(map(str, at.seen)) or "-", at.prize))
        )
        yield decisions, decisions.rows(rows)
        going_on = {
            (step, seen, go_on) for step, seen, _, _, go_on, *_ in rows if go_on is not None
        }
        yield thresholds, thresholds.rows(going_on)


class Skaebnen(StoppingGame):
    dice: Annotated[Whole, Field(ge=1, le=4)] = 2
    sides: Annotated[Whole, Field(ge=2, le=20)] = 6
    throws: Annotated[Whole, Field(ge=1, le=1000)] = 100

    tables = (
        decisions_table(
            "points", _FATE, Column("points", "int32", "The points in hand.", "points")
        ),
        Table(
            "thresholds",
            "When to stop, for each fate.",
            key=(_FATE,),
            values=(
                threshold("points", _BREAK_EVEN),
                Column("risk", "float64", "The chance of throwing the fate.", exact=True),
                Column(
                    "mean_gain",
                    "float64",
                    "The mean of one throw, the fate counting as 0.",
                    "points",
                    exact=True,
                ),
            ),
        ),
    )

    @property
    def fates(self) -> range:
        return range(self.dice, self.dice * self.sides + 1)

    def rows(self) -> int:
        spread = len(self.fates) - 1
        return len(self.fates) * sum(1 + step * spread for step in range(self.throws + 1))

    def fill(self, shift: Shift) -> Filled:
        decisions, thresholds = self.tables
        games = {fate: book.skaebnen(fate, self.dice, self.sides) for fate in self.fates}
        rows: list[tuple[Any, ...]] = []
        for done, (fate, game) in enumerate(games.items()):
            shift.progress(done, len(games))
            solution = solve(game.game(self.throws))
            rows += ((step, fate, *rest) for step, *rest in decision_rows(solution, _amount))
        yield decisions, decisions.rows(rows)
        yield (
            thresholds,
            thresholds.rows(
                (fate, at.threshold, at.risk, at.mean_gain) for fate, at in games.items()
            ),
        )


class Burglar(StoppingGame):
    haul: Annotated[Whole, Field(ge=1, le=10**6)] = 6000
    risk: Probability = Fraction(1, 20)
    jobs: Annotated[Whole, Field(ge=1, le=2000)] = 100

    tables = (
        decisions_table("money", Column("savings", "int32", "The hauls so far.", "money")),
        Table(
            "thresholds",
            "When to retire. The one row holds at every step.",
            key=(),
            values=(
                threshold("money", _BREAK_EVEN),
                Column("jobs", "float64", "The threshold, counted in hauls.", "jobs", exact=True),
            ),
        ),
    )

    @field_validator("risk")
    @classmethod
    def _some_risk(cls, risk: Fraction) -> Fraction:
        if not risk:
            raise ValueError("with no risk there is never a reason to stop; use more than 0")
        return risk

    def rows(self) -> int:
        return self.jobs + 1

    def fill(self, shift: Shift) -> Filled:
        decisions, thresholds = self.tables
        career = book.burglar(self.haul, self.risk)
        yield decisions, decisions.rows(decision_rows(solve(career.game(self.jobs)), _amount))
        yield thresholds, thresholds.rows([(career.threshold, career.threshold / self.haul)])


def _amount(amount: int | None) -> tuple[int | None]:
    return (amount,)
