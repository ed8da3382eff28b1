import numpy as np
import pytest

from oddsbook_solvers.bridge.endings import solve_endings


@pytest.mark.parametrize("cards", [11, 12, 13])
def test_the_lines_fit_the_room_set_aside(cards):
    endings = solve_endings(cards)
    assert endings.fronts.max() <= len(endings.lines)


def test_no_line_in_a_front_is_as_good_as_another_everywhere():
    endings = solve_endings(12)
    for start, stop in np.unique(endings.fronts, axis=0):
        lines = endings.lines[start:stop]
        as_good = (lines[:, None] >= lines[None, :]).all(axis=2)
        assert as_good.sum() == len(lines)
