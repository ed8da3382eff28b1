"""A line as a player would tell it: a play for this trick, and what to do next, with exceptions.

The words and the plan are both written from the sketch, so they cannot disagree. A sketch can be
tried in any situation; that is how branches that play alike are found and merged.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from oddsbook_solvers.bridge.card_sets import cards_in, highest, lowest
from oddsbook_solvers.bridge.cards import ANY_PLAY
from oddsbook_solvers.bridge.cards import SHOW_OUT as SHOW_OUT
from oddsbook_solvers.bridge.lines.situation import Branch, Situation

LOW = 0  # in place of a card: the hand's lowest
ANY = ANY_PLAY


class DoesNotFitError(Exception):
    """A sketch names a card that is gone, or leads from a hand that cannot be reached."""


class Event(NamedTuple):
    """Something that happens in a trick: the "if" of an exception.

    For "both", West makes one of the plays in `west` and East one of those in `east`. For "either",
    one of the two is enough. "won" and "lost" are about the trick, whatever the cards.
    """

    kind: Literal["both", "either", "won", "lost"]
    west: int = ANY
    east: int = ANY

    @property
    def is_simple(self) -> bool:
        """Whether it takes one clause to tell."""
        return ANY in (self.west, self.east) or (self.kind == "either" and self.west == self.east)

    def happens(self, branch: Branch) -> bool:
        if self.kind in ("won", "lost"):
            return branch.won == (self.kind == "won")
        west, east = (branch.west or SHOW_OUT) & self.west, (branch.east or SHOW_OUT) & self.east
        return bool(west and east if self.kind == "both" else west or east)


class Play(NamedTuple):
    """Declarer's cards in one trick.

    Third hand plays `third`, unless second hand beats both that and the lead. Then it wins as
    cheaply as it can if it `covers`, and else plays low. `replies` overrule both.
    """

    from_south: bool
    lead: int
    third: int = LOW
    covers: bool = True
    replies: tuple[tuple[int, int], ...] = ()  # second hand's plays, and third hand's card

    def lead_card(self, now: Situation) -> int:
        card = _held(self.lead, now.south if self.from_south else now.north)
        if not now.can_lead(card):
            raise DoesNotFitError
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


@dataclass(frozen=True, eq=False)
class Sketch:
    """The first of the `exceptions` that happens says how to go on; failing that, `then` does.

    With no `then`, the goal is settled by this trick. Should play go on, it is from the top.
    """

    play: Play | None  # None plays from the top, now and to the end.
    exceptions: tuple[tuple[Event, "Sketch"], ...] = ()
    then: "Sketch | None" = None

    @cached_property
    def length(self) -> int:
        """About how long it takes to tell: 2 for each play, reply and clause, and 1 for the end."""
        if not self.play:
            return 1
        later = sum((2 if event.is_simple else 4) + then.length for event, then in self.exceptions)
        return 2 + 2 * len(self.play.replies) + later + (self.then.length if self.then else 0)

    def play_in(self, now: Situation) -> Play:
        return self.play or from_the_top(now)

    def after(self, branch: Branch) -> "Sketch":
        """The sketch for the next trick, once this one has gone that way."""
        for event, sketch in self.exceptions:
            if event.happens(branch):
                return sketch
        return self.then or FROM_THE_TOP


FROM_THE_TOP = Sketch(None)


@lru_cache(maxsize=1 << 13)
def from_the_top(now: Situation) -> Play:
    """Lead the highest card. Among equals, spare an entry, and then start with the shorter hand."""
    lead = max(
        (highest(hand) for hand in (now.north, now.south) if now.can_lead(hand)),
        key=lambda card: (
            now.classes_below(card),
            not now.spends_entry(card),
            now.partner(card).bit_count(),
            card,
        ),
    )
    return Play(bool(lead & now.south), lead)


def _held(card: int, hand: int) -> int:
    """The card itself, or the hand's lowest for `LOW`."""
    if card & ~hand:
        raise DoesNotFitError
    return card or lowest(hand)


def _among(play: int, plays: int) -> bool:
    return bool((play or SHOW_OUT) & plays)
