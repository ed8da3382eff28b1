"""A bet at roulette."""

from dataclasses import dataclass
from math import gcd

from gmpy2 import mpq


@dataclass(frozen=True)
class Bet:
    """One chip on each of `fields` fields. A chip on the winning one comes back `numbers` times."""

    pockets: int
    numbers: int
    fields: int

    @property
    def chance(self) -> mpq:
        return mpq(self.fields, self.pockets)

    @property
    def mean_gain(self) -> mpq:
        """In chips a spin."""
        return self.chance * self.numbers - self.fields

    @property
    def unit(self) -> int:
        """The chips that every gain and loss is a multiple of."""
        return gcd(self.fields, self.numbers)

    @property
    def loses(self) -> int:
        """In units. With `wins`, it gives the odds in lowest terms."""
        return self.fields // self.unit

    @property
    def wins(self) -> int:
        return (self.numbers - self.fields) // self.unit

    def units(self, chips: int) -> int:
        """The units that must be lost for these chips to be gone."""
        return -(-chips // self.unit)
