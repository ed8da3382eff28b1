import random
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from oddsbook_solvers.matchstick import Matchstick, optimal_strategy, thresholds


def random_game(seed):
    rng = random.Random(seed)
    multipliers = tuple(sorted(rng.sample(range(-3, 12), rng.randint(1, 5))))
    return Matchstick(rng.randint(1, 4), Fraction(rng.randint(0, 6), 6), multipliers)


def throws(game):
    """Each count's chance, from every way that the sticks can land."""
    chances = [Fraction(0)] * (game.sticks + 1)
    for sticks in product([0, 1], repeat=game.sticks):
        chances[sum(sticks)] += game.chance ** sum(sticks) * (1 - game.chance) ** sticks.count(0)
    return list(enumerate(chances))


@cache
def choices(game, unused, count):
    """The mean of the points to come for each multiplier tried, with no theory of ranks."""
    return [count * m + best(game, unused[:i] + unused[i + 1 :]) for i, m in enumerate(unused)]


def best(game, unused):
    return sum(p * max(choices(game, unused, count)) for count, p in throws(game)) if unused else 0


def optimal_mean(game):
    return sum(m * count for m, count in zip(game.multipliers, thresholds(game)[-1], strict=True))


@pytest.mark.parametrize("seed", range(30))
def test_the_thresholds_give_the_best_of_all_choices(seed):
    game = random_game(seed)
    assert optimal_mean(game) == best(game, game.multipliers)
    for throw, ranks in enumerate(optimal_strategy(game)):
        for count, rank in enumerate(ranks):
            values = choices(game, game.multipliers[throw:], count)
            assert rank == 1 + values.index(max(values))


def test_the_classic_game_against_a_separate_recomputation():
    assert optimal_mean(Matchstick()) == Fraction(
        128076111516851514177028648226593794146749379873707122065,
        766247770432944429179173513575154591809369561091801088,
    )
