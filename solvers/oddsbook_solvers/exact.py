"""Exact arithmetic. Solvers take and return `Fraction`s, and work in GMP's faster fractions."""

from fractions import Fraction
from math import comb
from typing import TypeAlias

from gmpy2 import mpq

Number: TypeAlias = int | float | Fraction | mpq


def exact(number: Number) -> mpq:
    """A float counts as the decimal that it prints as, so that 0.1 is one tenth."""
    return mpq(Fraction(str(number)) if isinstance(number, float) else number)


def fraction(number: mpq) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))


def binomial(trials: int, chance: Number) -> list[mpq]:
    """The probability of each number of successes, from none to all."""
    p = exact(chance)
    return [comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1)]
