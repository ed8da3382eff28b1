"""What declarer knows between tricks, in real cards.

A card is a mask of one bit, as in `cards`, and 0 is a discard. A tuple of `Tricks` has one number
for each layout that is still possible, in the order of `Situation.layouts`.
"""

from functools import cache
from typing import NamedTuple, Self

from oddsbook_solvers.bridge.cards import Holding, Layout, Vacant
from oddsbook_solvers.bridge.lines.defence import Defence, Equals, defence

Tricks = tuple[int, ...]


class Branch(NamedTuple):
    """One way for a trick to go, with the defenders' part as in `Follow`."""

    west: int
    east: int
    third: int
    won: bool
    after: "Situation"
    layouts: list[int]


class Situation(NamedTuple):
    north: int
    south: int
    defence: Defence
    wanted: int | None  # the tricks still needed; None when playing for the most

    @classmethod
    def of(cls, holding: Holding, vacant: Vacant, wanted: int | None) -> Self:
        classes = tuple(Equals(cards, cards.bit_count()) for cards in holding.classes)
        return cls(holding.north, holding.south, defence(classes, vacant), wanted)

    @property
    def classes(self) -> tuple[Equals, ...]:
        return self.defence.classes

    @property
    def layouts(self) -> dict[Layout, int]:
        return self.defence.layouts

    @property
    def rounds(self) -> int:
        return max(self.north.bit_count(), self.south.bit_count())

    def partner(self, card: int) -> int:
        """The hand opposite the one that holds this card."""
        return self.south if card & self.north else self.north

    def beaten_by(self, card: int) -> int:
        """How many classes are lower than the card. Declarer's cards that agree on it are equal."""
        return sum([cards < card for cards, _ in self.classes])

    def is_winner(self, card: int) -> bool:
        return self.beaten_by(card) == len(self.classes)

    def choices(self, hand: int) -> list[int]:
        """The lowest of each set of equal cards in a hand, from low to high; or the discard."""
        lowest_equal = {self.beaten_by(card): card for card in reversed(cards_in(hand))}
        return sorted(lowest_equal.values()) or [0]

    def leads(self) -> list[int]:
        return sorted({*self.choices(self.north), *self.choices(self.south)} - {0})

    def seconds(self, lead: int) -> list[int]:
        """What second hand may play to a lead: classes from the lowest, then a show-out."""
        plays = {west if lead & self.south else east for west, east, *_ in self.defence.follows}
        return sorted(plays, key=lambda play: (not play, play))

    def branches(self, lead: int, second: int, third: int) -> list[Branch]:
        ours, branches = lead | third, []
        for west, east, later, layouts in self.defence.follows:
            if second == (west if lead & self.south else east):
                won = max(lead, third) > max(west, east)
                wanted = None if self.wanted is None else self.wanted - won
                after = Situation(self.north & ~ours, self.south & ~ours, later, wanted)
                branches.append(Branch(west, east, third, won, after, layouts))
        return branches


def lowest(cards: int) -> int:
    return cards & -cards


@cache
def cards_in(hand: int) -> tuple[int, ...]:
    """From low to high."""
    return tuple(1 << place for place in range(hand.bit_length()) if hand >> place & 1)
