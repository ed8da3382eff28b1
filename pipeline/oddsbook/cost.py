"""For a server: what a question costs, and where reading tables ends and solving begins."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

_may_solve = ContextVar("may_solve", default=True)
may_solve = _may_solve.get


class Cost(NamedTuple):
    """A rough estimate for one core, with the solver compiled."""

    seconds: float = 0
    memory_mb: float = 0
    cure: str = "Ask with smaller numbers."
    """What to do if it is too much."""


class NeedsSolver(BaseException):
    """The tables do not hold the answer. It is no `Exception`, so that no game catches it."""


def before_solving() -> None:
    """Call it where a lookup turns from its tables to the solver."""
    if not may_solve():
        raise NeedsSolver


@contextmanager
def tables_only() -> Iterator[None]:
    token = _may_solve.set(False)
    try:
        yield
    finally:
        _may_solve.reset(token)
