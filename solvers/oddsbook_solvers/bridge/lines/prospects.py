"""What can still be made from a situation, read from the solved endings.

A *need* gives the tricks that a line must take on each layout, because the line as a whole counts
on them. Among the lines that meet a need, the heaviest is best: it also wins on layouts that only
a defender's mistake has left open.
"""

from collections.abc import Iterable
from functools import cache
from operator import ge, mul
from typing import NamedTuple

from oddsbook_solvers.bridge.cards import Layout
from oddsbook_solvers.bridge.endings import solve_endings
from oddsbook_solvers.bridge.lines.situation import Branch, Situation, Tricks, cards_in
from oddsbook_solvers.bridge.positions import Position, addresses

UNBOUNDED = 99  # the tricks on a layout where a play cannot occur


class Reply(NamedTuple):
    """A card from third hand, and what it is sure of on the layouts where it is played."""

    card: int
    tricks: Tricks
    weight: int


class Prospects:
    """It remembers its answers, so make one for each line."""

    def __init__(self, cards: int) -> None:
        self._endings = solve_endings(cards)
        self.front = cache(self._front)
        self.is_over = cache(self._is_over)
        self.best_lines = cache(self._best_lines)
        self.best_replies = cache(self._best_replies)
        self.branches = cache(Situation.branches)
        self.seconds = cache(Situation.seconds)

    def _is_over(self, now: Situation) -> bool:
        """Whether the goal is made or out of reach, or the suit is played out."""
        if now.wanted is None:
            return not now.rounds
        return now.wanted <= 0 or all(max(line) < now.wanted for line in self.front(now))

    def _front(self, now: Situation) -> list[Tricks]:
        """The lines that no other line beats on every layout."""
        if not now.defence.missing or not now.rounds:
            return [(now.rounds,) * len(now.layouts)]
        key, all_west, all_east = addresses(_position(now))
        if len(now.layouts) == 1 and (west := sum(*now.layouts)) in (0, now.defence.missing):
            return [(int(self._endings.showouts[all_west if west else all_east]),)]
        start, stop = self._endings.fronts[key]
        numbers = [_layout_number(now, layout) for layout in now.layouts]
        return list(map(tuple, self._endings.lines[start:stop, numbers].tolist()))

    def _best_lines(self, now: Situation, need: Tricks) -> list[Tricks]:
        lines = dict.fromkeys(scored(now, line) for line in self.front(now))
        enough = {line: weigh(now, line) for line in lines if meets(line, need)}
        most = max(enough.values(), default=0)
        return [line for line, weight in enough.items() if weight == most]

    def _best_replies(self, now: Situation, need: Tricks, lead: int, second: int) -> list[Reply]:
        """Third hand's cards that meet the need, from low to high."""
        replies = []
        for third in now.choices(now.partner(lead)):
            branches = self.branches(now, lead, second, third)
            lines = [self.best_lines(each.after, need_after(each, need)) for each in branches]
            if all(lines):
                tricks = scored(now, worst(now, branches, (best[0] for best in lines)))
                replies.append(Reply(third, tricks, weigh(now, tricks)))
        return replies


def worst(now: Situation, branches: Iterable[Branch], later: Iterable[Tricks]) -> Tricks:
    """The tricks on each layout when the defenders pick the branch."""
    tricks = [UNBOUNDED] * len(now.layouts)
    for branch, line in zip(branches, later, strict=True):
        for before, more in zip(branch.layouts, line, strict=True):
            if branch.won + more < tricks[before]:
                tricks[before] = branch.won + more
    return tuple(tricks)


def need_after(branch: Branch, need: Tricks) -> Tricks:
    return tuple([max(need[before] - branch.won, 0) for before in branch.layouts])


def scored(now: Situation, line: Tricks) -> Tricks:
    """The tricks that count: toward a goal, it is all or nothing."""
    if now.wanted is None:
        return line
    wanted = max(now.wanted, 0)
    return tuple(wanted if tricks >= wanted else 0 for tricks in line)


def weigh(now: Situation, line: Tricks) -> int:
    return sum(map(mul, now.layouts.values(), line))


def meets(line: Tricks, need: Tricks) -> bool:
    return all(map(ge, line, need))


def _position(now: Situation) -> Position:
    """The cards played are gone, and the rest have closed the gaps."""
    north = south = walls = place = below = 0
    for cards, size in sorted([*now.classes, *((c, 1) for c in cards_in(now.north | now.south))]):
        north |= bool(cards & now.north) << place
        south |= bool(cards & now.south) << place
        walls |= bool(below and not (below | cards) & (now.north | now.south)) << place
        place, below = place + size, cards
    return Position(north, south, place, walls)


def _layout_number(now: Situation, layout: Layout) -> int:
    number = 0
    for held, (_, size) in reversed(list(zip(layout, now.classes, strict=True))):
        number = number * (size + 1) + held
    return number
