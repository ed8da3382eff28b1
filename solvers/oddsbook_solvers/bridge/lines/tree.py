"""A sketch as a tree with every branch spelled out. docs/bridge.md gives its JSON form."""

import json
from typing import Literal, TypedDict

from oddsbook_solvers.bridge.cards import hand_text
from oddsbook_solvers.bridge.lines.planner import Planner
from oddsbook_solvers.bridge.lines.prospects import scored
from oddsbook_solvers.bridge.lines.situation import Branch, Situation, lowest
from oddsbook_solvers.bridge.lines.sketch import FROM_THE_TOP, LOW, Play, Sketch

Next = int | Literal["made", "out_of_reach", "done"]


class Outcome(TypedDict):
    fourth: str
    next: Next


class Answer(TypedDict):
    second: str
    third: str
    outcomes: list[Outcome]


class Trick(TypedDict):
    lead_from: str
    lead: str
    answers: list[Answer]


class Tree:
    """Tricks that play alike to the end are listed once, and the first trick is listed last."""

    def __init__(self, planner: Planner, cards: int) -> None:
        self.tricks: list[Trick] = []
        self._planner, self._cards = planner, cards
        self._added: dict[tuple[Sketch, Situation], int] = {}
        self._numbers: dict[str, int] = {}

    def add(self, sketch: Sketch, now: Situation) -> int:
        if (sketch, now) not in self._added:
            trick = self._trick(self._thrifty(sketch, now), now)
            number = self._numbers.setdefault(json.dumps(trick), len(self.tricks))
            if number == len(self.tricks):
                self.tricks.append(trick)
            self._added[sketch, now] = number
        return self._added[sketch, now]

    def _thrifty(self, sketch: Sketch, now: Situation) -> Sketch:
        """When the top card is no winner and a low one does as well, keep the top card."""
        if sketch.play or now.is_winner(now.leads()[-1]):
            return sketch
        low = Sketch(Play(bool(lowest(now.north | now.south) & now.south), LOW), then=FROM_THE_TOP)
        need = scored(now, self._planner.tricks(sketch, now) or ())
        return low if self._planner.is_best(low, now, need) else sketch

    def _trick(self, sketch: Sketch, now: Situation) -> Trick:
        play = sketch.play_in(now)
        seconds: dict[tuple[int, tuple[tuple[Next, int], ...], bool], int] = {}
        for second, third, branches in self._planner.ways_on(play, now):
            fourths: dict[tuple[Next, bool], int] = {}
            for branch in branches:
                fourth = branch.east if play.from_south else branch.west
                # A show-out is no card, so it cannot share a set of cards.
                alike = self._next(sketch, branch), not fourth
                fourths[alike] = fourths.get(alike, 0) | fourth
            answer = (
                third,
                tuple((after, cards) for (after, _), cards in fourths.items()),
                not second,
            )
            seconds[answer] = seconds.get(answer, 0) | second
        answers = [
            Answer(
                second=self._text(second),
                third=self._text(third),
                outcomes=[
                    Outcome(fourth=self._text(cards), next=after) for after, cards in outcomes
                ],
            )
            for (third, outcomes, _), second in seconds.items()
        ]
        lead = self._text(play.lead_card(now))
        return Trick(lead_from="S" if play.from_south else "N", lead=lead, answers=answers)

    def _next(self, sketch: Sketch, branch: Branch) -> Next:
        after = branch.after
        if not self._planner.is_over(after):
            return self.add(sketch.after(branch), after)
        if after.wanted is None:
            return "done"
        return "made" if after.wanted <= 0 else "out_of_reach"

    def _text(self, cards: int) -> str:
        return hand_text(cards, self._cards)
