"""What the stopping games share: their settings' base, and the shape of their tables."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, model_validator

from oddsbook.config import Ratio, Section, plain
from oddsbook.store import Column, Table
from oddsbook.tables.job import Filled, Needs, Shift
from oddsbook_solvers import stopping
from oddsbook_solvers.stopping.game import State

# About half a minute. A unit is one move of one state at one step, and a row costs ROW_WORK.
MAX_WORK = 40_000_000
ROW_WORK = 15

STEP = Column("step", "int32", "How many steps have been played.")
Row = tuple[Any, ...]


class StoppingGame(Section):
    game: Annotated[str, AfterValidator(plain)]
    goal: Ratio | None = None

    tables: ClassVar[tuple[Table, ...]]
    length: ClassVar[str]
    """The key that says how long the game is."""

    @abstractmethod
    def work(self) -> int:
        """About how much there is to do, in the units of `MAX_WORK`."""

    @abstractmethod
    def fill(self, shift: Shift) -> Filled: ...

    @property
    def needs(self) -> Needs:
        share = self.work() / MAX_WORK
        return Needs(memory_mb=400 + round(1500 * share), minutes=5, local=share < 0.1)

    def filled(self, *rows: Iterable[Row]) -> Filled:
        """Pair each of `tables` with its rows."""
        return [(table, table.rows(each)) for table, each in zip(self.tables, rows, strict=True)]

    def summary_rows(self, solution: stopping.Solution[Any], *key: int) -> Iterator[Row]:
        goal = stopping.best_goal(solution) if self.goal is None else self.goal
        yield "snell", *key, solution.value, None
        yield "fixed_goal", *key, stopping.goal_value(solution, goal), goal
        yield "myopic", *key, stopping.myopic_value(solution), None
        yield "far_sighted", *key, stopping.far_sighted_value(solution), None

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.work() > MAX_WORK:
            lengths = range(getattr(self, self.length))
            longest = bisect_right(lengths, MAX_WORK, key=self._work_at) - 1
            raise ValueError(
                f"the game is too large to solve exactly; with these other settings "
                f"the limit for {self.length} is {longest:,}"
            )
        return self

    def _work_at(self, length: int) -> int:
        return self.model_copy(update={self.length: length}).work()


def decisions_table(unit: str | None, *state: Column) -> Table:
    return Table(
        "decisions",
        "Whether to stop or go on, in every state that the game can reach.",
        key=(STEP, *state),
        values=(
            Column("stop_value", "float64", "What stopping wins.", unit, exact=True, repeats=True),
            Column(
                "continue_value",
                "float64",
                "The mean win on going on and then playing best; null after the last step.",
                unit,
                exact=True,
                repeats=True,
            ),
            Column("decision", "string", "The best choice: `stop`, `continue`, or `either`."),
            Column("myopic_decision", "string", "The choice when looking only one step ahead."),
            Column("myopic_wrong", "bool", "Whether one step shows no gain, but going on is best."),
        ),
    )


def decision_rows(solution: stopping.Solution[State], key: Callable[[State], Row]) -> list[Row]:
    """The rows of `decisions`. The state None, in which all is lost, has nothing to decide."""
    return [
        (step, *key(state), stop, go_on, best, myopic, best == "continue" != myopic)
        for step, state, stop, go_on, best, myopic in solution.decisions()
        if state is not None
    ]


def summary_table(*key: Column) -> Table:
    rule = Column("rule", "string", "`snell`, `fixed_goal`, `myopic` or `far_sighted`.")
    return Table(
        "summary",
        "The value of the game under the best rule and under three simpler ones.",
        key=(rule, *key),
        values=(
            Column("value", "float64", "The mean win, in the unit of `stop_value`.", exact=True),
            Column("goal", "float64", "For `fixed_goal`: the one in the config, or else the best."),
        ),
    )


def threshold(unit: str | None, meaning: str) -> Column:
    return Column("threshold", "float64", meaning, unit, exact=True)
