from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from oddsbook_solvers.poker import HANDS, count_hands

SHAPES = {
    (4, 1): "four_of_a_kind",
    (3, 2): "full_house",
    (3, 1, 1): "three_of_a_kind",
    (2, 2, 1): "two_pair",
    (2, 1, 1, 1): "one_pair",
}


@cache
def name_of(five, ace_low, ace):
    ranks = sorted(rank for rank, _ in five)
    if (shape := tuple(sorted(Counter(ranks).values(), reverse=True))) in SHAPES:
        return SHAPES[shape]
    straight = ranks[4] - ranks[0] == 4 or (ace_low and ranks == [0, 1, 2, 3, ace])
    if len({suit for _, suit in five}) > 1:
        return "straight" if straight else "high_card"
    return "royal_flush" if ranks[0] == ace - 4 else "straight_flush" if straight else "flush"


@pytest.mark.parametrize("ace_low", [False, True])
@pytest.mark.parametrize(("cards", "ranks", "suits"), [(5, 6, 4), (6, 6, 3), (7, 8, 2), (8, 5, 3)])
def test_counting_by_ranks_against_every_deal(cards, ranks, suits, ace_low):
    best = Counter(
        min((name_of(five, ace_low, ranks - 1) for five in combinations(deal, 5)), key=HANDS.index)
        for deal in combinations(product(range(ranks), range(suits)), cards)
    )
    assert Counter(count_hands(cards, ace_low, ranks, suits)) == best
