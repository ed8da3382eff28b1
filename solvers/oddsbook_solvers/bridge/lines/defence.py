"""What declarer knows of the defenders' cards, and how one trick changes it."""

from functools import cached_property, lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from oddsbook_solvers.bridge.cards import Vacant
from oddsbook_solvers.bridge.splits import layout_ways


class Equals(NamedTuple):
    """A class of the defenders' cards, of which `size` are left. Which ones does not matter."""

    cards: int
    size: int


class Follow(NamedTuple):
    """The defenders' part in a trick. Each plays from a class, or 0 for a show-out."""

    west: int
    east: int
    after: "Defence"
    layouts: list[int]  # for each layout afterwards, its place among those before


class Defence:
    """Make one with `defence`, so that equal ones are the same object and share their work."""

    def __init__(self, classes: tuple[Equals, ...], vacant: Vacant) -> None:
        self.classes, self.vacant = classes, vacant  # from the lowest class
        sizes = [size for _, size in classes]
        self.missing = sum(sizes)
        self.layouts = {
            layout: prod(map(comb, sizes, layout)) * deals
            for layout in product(*(range(size + 1) for size in sizes))
            if (deals := layout_ways(vacant, self.missing, sum(layout)))
        }
        """The layouts that are possible, and in how many deals."""

    @cached_property
    def follows(self) -> list[Follow]:
        """Every legal way to play to a trick, from the lowest cards, with show-outs last."""
        places: dict[tuple[int, int], list[int]] = {}
        for place, layout in enumerate(self.layouts):
            held = list(zip(self.classes, layout, strict=True))
            wests = [cards for (cards, _), west in held if west] or [0]
            easts = [cards for (cards, size), west in held if west < size] or [0]
            for pair in product(wests, easts):
                places.setdefault(pair, []).append(place)
        pairs = sorted(places, key=lambda pair: (0 in pair, pair))
        return [Follow(*pair, self._after(*pair), places[pair]) for pair in pairs]

    def _after(self, west: int, east: int) -> "Defence":
        left = [Equals(cards, size - (west, east).count(cards)) for cards, size in self.classes]
        vacant = Vacant(self.vacant.west - 1, self.vacant.east - 1)
        if not (west and east):
            missing = sum(size for _, size in left)
            vacant = Vacant(missing, 0) if west else Vacant(0, missing)
        return defence(tuple(equals for equals in left if equals.size), vacant)


defence = lru_cache(maxsize=4096)(Defence)
