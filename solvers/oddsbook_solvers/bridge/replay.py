"""Score any plan by playing it against every layout and every legal defence.

This is the proof of the solver, so it shares nothing with it: no classes, fronts or card masks. It
counts the tricks itself, and takes from the plan only which cards to play and when to stop.
"""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

_RANKS = "AKQJT98765432"
_NO_CARD = "-"


class FaultyPlanError(ValueError):
    """A plan plays a card that is not there, or has no answer to a legal defence."""


def replay(plan: Mapping[str, Any], vacant: tuple[int, int] = (13, 13), cards: int = 13) -> int:
    """The deals on which a plan makes its goal; for the mean, its tricks summed over the deals."""
    north, south = plan["north"].strip(_NO_CARD), plan["south"].strip(_NO_CARD)
    missing = [card for card in _RANKS[:cards] if card not in north + south]

    @cache
    def sure_tricks(at: int | str, north: str, south: str, west: str, east: str) -> int:
        if isinstance(at, str):
            return 0
        trick = plan["tricks"][at]
        results = []
        by_south = trick["lead_from"] == "S"
        for second in (west if by_south else east) or _NO_CARD:
            answer = _branch(trick["answers"], "second", second)
            for fourth in (east if by_south else west) or _NO_CARD:
                ours, theirs = trick["lead"] + answer["third"], second + fourth
                played = ours[::-1] + theirs if by_south else ours + theirs[::-1]
                after = map(_play, (north, south, west, east), played)
                following = _branch(answer["outcomes"], "fourth", fourth)["next"]
                results.append((_best(ours) < _best(theirs)) + sure_tricks(following, *after))
        return int(min(results))

    ways = 0
    for held in range(max(0, len(missing) - vacant[1]), min(vacant[0], len(missing)) + 1):
        deals = comb(sum(vacant) - len(missing), vacant[0] - held)
        for west in combinations(missing, held):
            east = "".join(card for card in missing if card not in west)
            tricks = sure_tricks(plan["start"], north, south, "".join(west), east)
            ways += deals * (tricks if plan["goal"] == "mean" else tricks >= plan["goal"])
    return ways


def _branch(branches: list[dict[str, Any]], seat: str, card: str) -> dict[str, Any]:
    for branch in branches:
        if card in branch[seat]:
            return branch
    raise FaultyPlanError(f"the plan has no answer to {card} from {seat} hand")


def _play(hand: str, card: str) -> str:
    if card not in (hand or _NO_CARD):
        raise FaultyPlanError(f"the plan plays {card} from a hand of {hand or _NO_CARD}")
    return hand.replace(card, "")


def _best(cards: str) -> int:
    return min(map((_RANKS + _NO_CARD).index, cards))
