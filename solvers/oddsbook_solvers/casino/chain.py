"""The chance of reaching a goal before ruin, for any way of betting.

    P(fortune) = sum of p * P(next fortune),    P = 1 at the goal or above, and 0 at nothing

Fortunes are eliminated one by one, from the highest. Nothing is ever subtracted (the method of
Grassmann, Taksar and Heyman), so the result keeps its accuracy once it has turned to floats.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from gmpy2 import mpq

from oddsbook_solvers.exact import Real, plain_sum, shortened

Moves = Callable[[int], Iterable[tuple[Real, int]]]
"""From a fortune, each (probability, next fortune)."""


def reach(goal: int, moves: Moves) -> list[Real]:
    """For each fortune from 0 to the goal, the chance of reaching the goal."""
    # lower[f]: from f, where the fortune is when it is next below f or at the goal.
    lower: dict[int, dict[int, Real]] = {}
    for fortune in reversed(range(1, goal)):
        ahead: dict[int, Real] = defaultdict(int)
        for chance, after in moves(fortune):
            ahead[min(max(after, 0), goal)] += chance
        for higher in range(max(ahead.keys() - {goal}, default=0), fortune, -1):
            if higher in ahead:
                chance = shortened(ahead.pop(higher))
                for after, onward in lower[higher].items():
                    ahead[after] += chance * onward
        ahead.pop(fortune, None)
        leaving = plain_sum(ahead.values())
        lower[fortune] = {after: shortened(chance / leaving) for after, chance in ahead.items()}

    chances: list[Real] = [mpq(0)] * goal + [mpq(1)]
    for fortune in range(1, goal):
        chances[fortune] = shortened(plain_sum(p * chances[at] for at, p in lower[fortune].items()))
    return chances
