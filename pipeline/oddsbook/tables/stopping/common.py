"""What the stopping games share: their settings' base, and the shape of their tables."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, model_validator

from oddsbook.config import Section, plain
from oddsbook.store import Column, Table
from oddsbook.tables.job import Filled, Needs, Shift
from oddsbook_solvers.stopping import Solution
from oddsbook_solvers.stopping.game import State

MAX_ROWS = 1_000_000

STEP = Column("step", "int32", "How many steps have been played.")


class StoppingGame(Section):
    game: Annotated[str, AfterValidator(plain)]

    tables: ClassVar[tuple[Table, ...]]
    max_rows: ClassVar[int] = MAX_ROWS

    @abstractmethod
    def rows(self) -> int:
        """About how many rows `decisions` has, and never fewer."""

    @abstractmethod
    def fill(self, shift: Shift) -> Filled: ...

    @property
    def needs(self) -> Needs:
        share = self.rows() / self.max_rows
        return Needs(memory_mb=400 + round(1500 * share), minutes=5, local=share < 0.1)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.rows() > self.max_rows:
            raise ValueError(
                f"about {self.rows():,} decisions is past the limit of {self.max_rows:,}; "
                "make the game smaller or shorter"
            )
        return self


def decisions_table(unit: str, *state: Column) -> Table:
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
            Column(
                "myopic_decision",
                "string",
                "The choice of a player who looks only one step ahead.",
            ),
        ),
    )


def decision_rows(
    solution: Solution[State], key: Callable[[State], tuple[Any, ...]]
) -> Iterator[tuple[Any, ...]]:
    """The rows of `decisions`. The state None, in which all is lost, has nothing to decide."""
    for step, state, *choice in solution.decisions():
        if state is not None:
            yield step, *key(state), *choice


def threshold(unit: str, meaning: str) -> Column:
    return Column("threshold", "float64", meaning, unit, exact=True)
