"""Count poker hands, going through every choice of ranks.

With up to nine cards at most one suit can have five. So for each multiset of ranks, the deals are
those in which one suit holds just some five or more of its distinct ranks, and the rest:

    deals with the suit's ranks F = suits * product of C(suits - 1, count - [rank in F])
    all deals                     = product of C(suits, count)
"""

from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from operator import ge

HANDS = (
    *("royal_flush", "straight_flush", "four_of_a_kind", "full_house", "flush"),
    *("straight", "three_of_a_kind", "two_pair", "one_pair", "high_card"),
)
HAND_SIZE = 5
_ALIKE = {
    (4,): "four_of_a_kind",
    (3, 2): "full_house",
    (3,): "three_of_a_kind",
    (2, 2): "two_pair",
    (2,): "one_pair",
    (): "high_card",
}


def count_hands(cards: int, ace_low: bool, ranks: int = 13, suits: int = 4) -> dict[str, int]:
    """How many deals of so many cards have each hand as their best five. Rank 0 is the ace."""
    straights = [set(range(top, top + HAND_SIZE)) for top in range(ranks - HAND_SIZE + 1)]
    if ace_low:
        straights.append({0, *range(ranks - HAND_SIZE + 1, ranks)})
    counts, suited_hand = dict.fromkeys(HANDS, 0), cache(lambda flush: _suited(flush, straights))
    for dealt in map(Counter, combinations_with_replacement(range(ranks), cards)):
        deals = prod(comb(suits, count) for count in dealt.values())
        by_rank = _unsuited(dealt, straights)
        for size in range(HAND_SIZE, len(dealt) + 1):
            for flush in combinations(dealt, size):
                suited = suits * prod([comb(suits - 1, n - (r in flush)) for r, n in dealt.items()])
                counts[min(by_rank, suited_hand(flush), key=HANDS.index)] += suited
                deals -= suited
        counts[by_rank] += deals
    return counts


def _unsuited(dealt: Counter[int], straights: list[set[int]]) -> str:
    groups = [*sorted(dealt.values(), reverse=True), 0]
    alike = next(hand for sizes, hand in _ALIKE.items() if all(map(ge, groups, sizes)))
    return min(alike, "straight", key=HANDS.index) if _has_straight(dealt, straights) else alike


def _suited(flush: Collection[int], straights: list[set[int]]) -> str:
    if straights[0].issubset(flush):
        return "royal_flush"
    return "straight_flush" if _has_straight(flush, straights) else "flush"


def _has_straight(ranks: Collection[int], straights: list[set[int]]) -> bool:
    return any(map(set(ranks).issuperset, straights))
