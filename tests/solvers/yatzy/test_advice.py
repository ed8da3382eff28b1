import random
from itertools import product
from statistics import fmean

import pytest

from oddsbook_solvers.yatzy.advice import Advisor, State
from oddsbook_solvers.yatzy.dice import all_rolls
from oddsbook_solvers.yatzy.solve import solve
from tests.solvers.yatzy import twin
from tests.solvers.yatzy.games import random_rules


@pytest.mark.parametrize("seed", range(12))
def test_advice_has_the_legal_boxes_and_averages_to_the_slow_twin(seed):
    rules = random_rules(seed)
    solution, slow = solve(rules), twin.solve_slowly(rules).values
    expected = solution.stored_expected
    advisor = Advisor(rules, solution.states, expected.take)
    for state in random.Random(seed).choices(sorted(slow), k=10):
        best = {}
        for roll in all_rolls(rules.dice):
            moves = advisor.moves(State(*state), roll, rules.rolls - 1)
            best[roll] = moves[0].value
            scores = [m.gain + slow.get(m.after, 0) for m in twin.moves(rules, state, roll)]
            assert sorted(move.value for move in moves if move.box) == pytest.approx(sorted(scores))
            assert [move.loss for move in moves] == sorted(move.loss for move in moves)
        throws = product(range(1, 7), repeat=rules.dice)
        assert fmean(best[tuple(sorted(dice))] for dice in throws) == pytest.approx(slow[state])
