"""The two rules of thumb in Witt-Hansen, "Spil", section 2.5, and play with no thought at all."""

from collections.abc import Callable
from itertools import accumulate

from gmpy2 import mpq

from oddsbook_solvers.exact import binomial
from oddsbook_solvers.matchstick.game import Matchstick, Strategy
from oddsbook_solvers.matchstick.optimal import thresholds


def intuitive_strategy(game: Matchstick) -> Strategy:
    """From the top rank, step down for each higher count that is more likely to come than not."""
    return _table(game, lambda left, count, chances: sum(2 * chance > 1 for chance in chances))


def improved_strategy(game: Matchstick) -> Strategy:
    """The first step follows the Snell rule. Later ones weigh each chance by its gain."""
    means = thresholds(game)

    def steps(left: int, count: int, chances: list[mpq]) -> int:
        best_to_come = means[left][-1]
        if count > best_to_come:
            return 0
        return 1 + sum(2 * chance * best_to_come > count for chance in chances[1:])

    return _table(game, steps)


def random_strategy(game: Matchstick) -> Strategy:
    """Throws are alike and independent, so any fixed order scores just as a random one does."""
    return [[1] * (game.sticks + 1)] * game.throws


def _table(game: Matchstick, steps_down: Callable[[int, int, list[mpq]], int]) -> Strategy:
    """`steps_down` is given the chances of at least 1, 2, ... higher counts in the throws left."""
    counts = game.count_chances()

    def rank(left: int, count: int) -> int:
        if not (left and count):
            return 1
        higher = binomial(left, sum(counts[count + 1 :]))
        return left + 1 - steps_down(left, count, list(accumulate(higher[:0:-1]))[::-1])

    return [
        [rank(left, n) for n in range(game.sticks + 1)] for left in reversed(range(game.throws))
    ]
