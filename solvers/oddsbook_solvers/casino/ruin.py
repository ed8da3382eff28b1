"""Ruin under one bet, repeated. A side is ruined when it has nothing left, or less.

Against an endless purse the bank's chance of ruin, with n units, solves

    ruin(n) = (1 - p) ruin(n + loses) + p ruin(n - wins),    ruin(n) = 1 for n <= 0.

Witt-Hansen takes ruin(n) = root^n. That is only an upper bound where a win can jump past zero.
The true value follows from the chance drop(k) that the bank's first fall below its start is by k:

    ruin(n) = sum of drop(k) ruin(n - k).
"""

from collections import deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import repeat, tee
from operator import mul

import gmpy2
from gmpy2 import mpfr, mpq

from oddsbook_solvers.casino.bet import Bet
from oddsbook_solvers.casino.chain import reach
from oddsbook_solvers.exact import LONGEST_BITS, PRECISE, Real, plain_sum, shortened

_HALVINGS = 100
_SETTLED = 1e-15


def root(bet: Bet) -> Real:
    """The root below 1 of (1 - p) r^loses + p r^-wins = 1; or 1, on a fair wheel."""
    p = bet.chance
    if not bet.mean_gain:
        return mpq(1)
    if bet.wins == bet.loses:
        return p / (1 - p)
    with gmpy2.context(PRECISE):
        low, high = mpfr(0), mpfr(1)
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            below = (1 - p) * middle**bet.loses + p * middle**-bet.wins > 1
            low, high = (middle, high) if below else (low, middle)
        return float(high)


def root_bound(root: Real, units: int) -> float:
    with gmpy2.context(PRECISE):
        return float(mpfr(root) ** units)


def reserve_by_root(bet: Bet, risk: Fraction) -> float | None:
    """The chips at which the bound equals the risk. No bank is safe on a fair wheel."""
    with gmpy2.context(PRECISE):
        return float(bet.unit * gmpy2.log(risk) / gmpy2.log(root(bet))) if bet.mean_gain else None


def bank_ruin(bet: Bet) -> Iterator[Real]:
    """The true chance against an endless purse, for a bank of 1, 2, 3, ... units."""
    if not bet.mean_gain:
        yield from repeat(mpq(1))
    drops = _drops(bet)
    latest: deque[Real] = deque([mpq(1)] * bet.wins, bet.wins)
    while True:
        latest.appendleft(shortened(plain_sum(map(mul, drops, latest))))
        if isinstance(latest[0], float) and not isinstance(drops[0], float):
            drops = list(map(float, drops))
        yield latest[0]


def reserves(bet: Bet, *risks: Fraction) -> list[int | None]:
    """For each risk, the fewest whole units, in chips, with which ruin is less likely than that."""
    if not bet.mean_gain:
        return [None] * len(risks)
    banks = tee(enumerate(bank_ruin(bet), start=1), len(risks))
    return [
        bet.unit * next(units for units, ruin in each if ruin < risk)
        for each, risk in zip(banks, map(mpq, risks), strict=True)
    ]


def duel(bet: Bet, player: int, bank: int) -> Real:
    """The chance that the bank is ruined before the player is. Both are in chips."""
    start = bet.units(player)
    goal = start + bet.units(bank)
    # Each unit adds about one factor to the denominator, so a long duel starts in floats.
    too_long = goal * (bet.chance.denominator.bit_length() - 2) > LONGEST_BITS
    p = float(bet.chance) if too_long else bet.chance
    return reach(goal, lambda at: [(p, at + bet.wins), (1 - p, at - bet.loses)])[start]


def _drops(bet: Bet) -> list[Real]:
    """drop(1), drop(2), ...: the Wiener-Hopf factors, after Grassmann and Jain.

    The drops give the bank's first rises above its start, and those give the drops again. The rises
    add up to 1, and the drops to 1 when each is divided by its power of the root.
    """
    if bet.loses == 1:  # There is only one rise, so nothing is left to iterate.
        return _ladder(bet.chance / (1 - bet.chance), bet.wins, [1])
    powers = list(map(root_bound, repeat(root(bet)), range(-1, -bet.wins - 1, -1)))
    drops, change = [0.0] * bet.wins, 1.0
    while change > _SETTLED:
        rises = _scaled(_ladder(1.0, bet.loses, drops), repeat(1.0))
        before, drops = drops, _scaled(_ladder(1.0, bet.wins, rises), powers)
        change = max(abs(new - old) for new, old in zip(drops, before, strict=True))
    return drops


def _scaled(heights: list[Real], weights: Iterable[float]) -> list[Real]:
    total = plain_sum(map(mul, heights, weights))
    return [height / total for height in heights]


def _ladder(chance: Real, jump: int, opposite: list[Real]) -> list[Real]:
    """height(k) = [k = jump] chance + sum of opposite(j) height(k + j), for k from 1 to `jump`."""
    heights = [chance]
    for _ in range(jump - 1):
        heights.insert(0, plain_sum(map(mul, opposite, heights)))
    return heights
