"""The one memo of endings that all problems share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import Lock

import numpy as np

from oddsbook_solvers.bridge.cards import Layout
from oddsbook_solvers.bridge.conditions import Access
from oddsbook_solvers.bridge.problem import Equals
from oddsbook_solvers.bridge.table.cards import count_layouts, describe, layout_numbers, renumber
from oddsbook_solvers.bridge.table.memo import Memo, find_lines, solve_states
from oddsbook_solvers.bridge.table.states import EITHER, ONLY_EAST, ONLY_WEST

_memo, _lock = cache(Memo.empty), Lock()


def forget() -> None:
    """Start again with no ending solved."""
    _memo.cache_clear()


@contextmanager
def shared_memo() -> Iterator[Memo]:
    with _lock:
        if _memo().is_filling:
            forget()
        yield _memo()


def front(
    north: int, south: int, classes: Sequence[Equals], access: Access, layouts: Sequence[Layout]
) -> list[tuple[int, ...]]:
    """The lines of an ending that no other matches or beats, as their tricks on these layouts."""
    numbers, width, holder = layout_numbers(classes, layouts), count_layouts(classes), EITHER
    if numbers in ([0], [width - 1]):
        numbers, width, holder = [0], 1, ONLY_WEST if numbers[0] else ONLY_EAST
    key, *_ = describe(renumber(north, south, classes, access, holder)[0])
    with shared_memo() as memo:
        if not find_lines(memo.solved.slots, key)[1]:
            solve_states(memo, np.array([key]))
        start, lines = find_lines(memo.solved.slots, key)
        tricks = memo.solved.tricks[start : start + lines * width].reshape(lines, width)
        return list(map(tuple, tricks[:, numbers].tolist()))
