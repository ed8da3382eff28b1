"""A line as a player would tell it: a play for this trick, and what to do next, with exceptions.

The words and the tree are both written from the sketch, so they cannot disagree. A sketch can be
tried in any situation; that is how branches that play alike are found and merged.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from oddsbook_solvers.bridge.cards import FULL_SUIT
from oddsbook_solvers.bridge.lines.situation import Branch, Situation, cards_in, lowest

LOW = 0  # in place of a card: the hand's lowest
SHOW_OUT = 1 << FULL_SUIT  # in a set of a defender's plays
ANY = 2 * SHOW_OUT - 1

Reaction = Literal["cover", "low", None]


class UnfitError(Exception):
    """A sketch names a card that is gone, or says something that is not so here."""


class Event(NamedTuple):
    """Something that the defenders do in a trick."""

    kind: Literal["both", "either", "won", "lost"]
    west: int = ANY
    east: int = ANY
    reactions: frozenset[Reaction] = frozenset()  # Third hand's, where they are worth telling.

    def happens(self, branch: Branch) -> bool:
        if self.kind in ("won", "lost"):
            return branch.won == (self.kind == "won")
        west, east = (branch.west or SHOW_OUT) & self.west, (branch.east or SHOW_OUT) & self.east
        return bool(west and east if self.kind == "both" else west or east)


@dataclass(frozen=True)
class Play:
    """Declarer's cards in one trick.

    Third hand plays `third`, unless second hand beats both that and the lead. Then it wins as
    cheaply as it can if it `covers`, and else plays low. `replies` overrule both.
    """

    from_south: bool
    lead: int
    third: int = LOW
    covers: bool = True
    replies: tuple[tuple[int, int], ...] = ()  # second hand's plays, and third hand's card
    manner: Literal["cash", "run", "lead"] = "lead"

    def lead_card(self, now: Situation) -> int:
        card = _held(self.lead, now.south if self.from_south else now.north)
        if not card or (self.manner == "cash" and not now.is_winner(card)):
            raise UnfitError
        return card

    def third_card(self, now: Situation, second: int) -> int:
        hand = now.north if self.from_south else now.south
        for plays, card in self.replies:
            if _among(second, plays):
                return _held(card, hand)
        third = _held(self.third, hand)
        if second < max(self.lead_card(now), third):
            return third
        winners = [card for card in cards_in(hand) if card > second and self.covers]
        return winners[0] if winners else lowest(hand)

    def reaction(self, branch: Branch) -> Reaction:
        """What third hand did of its own accord, if second hand beat the cards announced."""
        second = branch.west if self.from_south else branch.east
        overruled = any(_among(second, plays) for plays, _ in self.replies)
        had_choice = branch.after.north if self.from_south else branch.after.south
        if overruled or not had_choice or not 0 < max(self.lead, self.third) < second:
            return None
        return "cover" if branch.third > second else "low"


@dataclass(frozen=True, eq=False)
class Sketch:
    """The first of the `exceptions` that happens says how to go on; failing that, `then` does."""

    play: Play | None  # None plays from the top, now and to the end.
    exceptions: tuple[tuple[Event, "Sketch"], ...] = ()
    then: "Sketch | None" = None

    @cached_property
    def length(self) -> int:
        """About how long it takes to tell."""
        if not self.play:
            return 1
        later = sum(2 + sketch.length for _, sketch in self.exceptions)
        return 2 + 2 * len(self.play.replies) + later + (self.then.length if self.then else 0)

    def play_in(self, now: Situation) -> Play:
        return self.play or from_the_top(now)

    def after(self, branch: Branch) -> "Sketch":
        for event, sketch in self.exceptions:
            if event.happens(branch):
                if (
                    self.play
                    and event.reactions
                    and self.play.reaction(branch) not in event.reactions
                ):
                    raise UnfitError
                return sketch
        if sketch_after := self.then if self.play else self:
            return sketch_after
        raise UnfitError


FROM_THE_TOP = Sketch(None)


@lru_cache(maxsize=4096)
def from_the_top(now: Situation) -> Play:
    """Lead the highest card; among equals, the shorter hand's, so as not to crash two."""
    height = now.beaten_by(now.leads()[-1])
    equals = [card for card in now.leads() if now.beaten_by(card) == height]
    lead = max(equals, key=lambda card: now.partner(card).bit_count())
    return Play(bool(lead & now.south), lead)


def _held(card: int, hand: int) -> int:
    if card & ~hand:
        raise UnfitError
    return card or lowest(hand)


def _among(play: int, plays: int) -> bool:
    return bool((play or SHOW_OUT) & plays)
