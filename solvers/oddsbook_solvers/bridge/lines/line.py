"""The whole lines for one problem."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from oddsbook_solvers.bridge.card_sets import card_of_rank, lowest, rank_of_card
from oddsbook_solvers.bridge.cards import NONE, RANKS, hand_text
from oddsbook_solvers.bridge.lines.groups import LayoutGroup, Layouts
from oddsbook_solvers.bridge.lines.plain import LEAST_GAIN, PlainPlanner
from oddsbook_solvers.bridge.lines.plan import Plan, PlanWriter
from oddsbook_solvers.bridge.lines.planner import Planner
from oddsbook_solvers.bridge.lines.situation import Situation
from oddsbook_solvers.bridge.lines.sketch import Sketch
from oddsbook_solvers.bridge.lines.spots import Forms, Lowered
from oddsbook_solvers.bridge.lines.walk import Walker
from oddsbook_solvers.bridge.lines.words import Narrator
from oddsbook_solvers.bridge.problem import Problem
from oddsbook_solvers.bridge.single import Combination, Goal, Line

__all__ = ["Alternative", "FirstLead", "Goal", "Lines", "Plan", "WholeLine"]


@dataclass(frozen=True)
class WholeLine:
    ways: int
    """The deals that it wins; for the mean, its tricks summed over the deals."""
    trick_ways: int
    """Its tricks summed over the deals, overtricks included."""
    text: str
    plan: Plan
    layouts: list[LayoutGroup]


@dataclass(frozen=True)
class Alternative:
    ways: int
    """The deals that it wins against best defence."""
    plain_ways: int
    """The deals that it wins against defenders who never duck or falsecard."""
    best_plain_ways: int
    """The deals that the best line wins against them."""
    text: str
    plan: Plan


@dataclass(frozen=True)
class FirstLead:
    lead_from: str
    lead: str
    ways: int
    """As in `WholeLine`, for the best line that starts with this lead."""


@contextmanager
def _garbage_collector_paused() -> Iterator[None]:
    """The planner keeps nearly all that it makes until its line is done.

    Python's collector would search those objects again and again, for a third of the time.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Lines:
    """A goal is a number of tricks, counting those won, or "mean" for the most on average."""

    def __init__(self, combination: Combination) -> None:
        problem = combination.problem
        if problem.unfinished:
            raise ValueError("a whole line starts between tricks, so finish this one first")
        self.problem, self.combination = problem, combination
        self.goals: list[Goal] = ["mean", *range(1, problem.holding.longer_hand + 1)]
        self._cards = problem.holding.cards
        self._forms, self._layouts = Forms(combination), Layouts(problem)

    @_garbage_collector_paused()
    def whole(self, goal: Goal) -> WholeLine:
        """The best line, told as that of the problem's form: with its idle spot cards lowered."""
        line = self.combination.line(goal)
        if not self._is_played(line, goal):
            return self.tell(line, goal)
        planner = Planner(self._cards)
        form, sketch, line = self._of_form(planner, line, goal)
        return self._written(planner, form.restore(sketch) if form else sketch, line, goal)

    @_garbage_collector_paused()
    def alternative(self, goal: Goal) -> Alternative | None:
        """Nearly as good as `whole`, and far better if the defenders never duck or falsecard."""
        line = self.combination.line(goal)
        if goal == "mean" or not self._is_played(line, goal):
            return None
        if self.problem.total - line.ways < LEAST_GAIN * self.problem.total:
            return None
        planner, now = PlainPlanner(self._cards), _situation(self.problem, goal)
        form, best, _ = self._of_form(planner, line, goal)
        if not (
            other := planner.alternative(best, _situation(form.problem, goal) if form else now)
        ):
            return None
        if form:
            best, other = form.restore(best), form.restore(other)
        if not planner.keeps(other, now, (0,) * len(now.layouts)):
            return None
        plain_ways, best_plain_ways = (planner.plain_ways(each, now) for each in (other, best))
        if plain_ways - best_plain_ways < LEAST_GAIN * self.problem.total:
            return None
        text, plan = (
            Narrator(self.problem, planner).tell(other, now),
            self._plan(planner, other, goal),
        )
        return Alternative(planner.ways(other, now), plain_ways, best_plain_ways, text, plan)

    @_garbage_collector_paused()
    def tell(self, line: Line, goal: Goal = "mean") -> WholeLine:
        """Any line of `combination`'s, such as one for matchpoints, with its own first trick.

        A goal that is already made or out of reach has a plan with no tricks, and no layouts.
        """
        planner = Planner(self._cards)
        if self._is_played(line, goal):
            return self._written(planner, _sketch(planner, self.problem, line, goal), line, goal)
        plan = self._plan(planner, None, goal)
        if plan["start"] == "made":
            text = "The goal is already made."
        else:
            what = (
                f"{'further ' * bool(self.problem.won)}trick to be had"
                if goal == "mean"
                else "chance"
            )
            text = f"There is no {what} against best defence."
        return WholeLine(line.ways, line.trick_ways, text, plan, [])

    @_garbage_collector_paused()
    def plan(self, goal: Goal) -> Plan:
        """As good as the plan of `whole`, but with the solver's first trick and no words."""
        line, planner = self.combination.line(goal), Planner(self._cards)
        if not self._is_played(line, goal):
            return self._plan(planner, None, goal)
        return self._plan(planner, _sketch(Walker(planner), self.problem, line, goal), goal)

    def leads(self, goal: Goal) -> list[FirstLead]:
        """Each first lead that differs from the others, best first and then from the lowest."""
        now, ways = _situation(self.problem, goal), self.combination.ways_by_card(goal)
        leads = [
            FirstLead(
                "NS"[now.holder(card)],
                RANKS[rank_of_card(card, self._cards)],
                ways[card],
            )
            for card in now.leads()
        ]
        return sorted(leads, key=lambda lead: -lead.ways)

    def equals(self, lead: FirstLead) -> str:
        """The cards that a lead stands for: itself, and those of its hand with the same power."""
        now = _situation(self.problem, "mean")
        card = card_of_rank(RANKS.index(lead.lead), self._cards)
        return hand_text(now.equal_to(card), self._cards)

    def _is_played(self, line: Line, goal: Goal) -> bool:
        """Whether the line has anything left to play for."""
        if goal == "mean":
            return bool(line.first_trick) and any(line.tricks.values())
        return bool(line.first_trick) and goal > self.problem.won

    def _of_form(
        self, planner: Planner, line: Line, goal: Goal
    ) -> tuple[Lowered | None, Sketch, Line]:
        """The form, unless it is the problem; its sketch; and its line on the real layouts."""
        now = _situation(self.problem, goal)
        for form, its_line in self._forms.equal(goal):
            sketch = _sketch(planner, form.problem, its_line, goal)
            tricks = {layout: its_line.tricks[form.layout(layout)] for layout in now.layouts}
            # A real spot card may win a trick that the form's loses, and so upset the sketch.
            if planner.keeps(form.restore(sketch), now, tuple(tricks.values())):
                return form, sketch, replace(line, tricks=tricks)
        return None, _sketch(planner, self.problem, line, goal), line

    def _written(self, planner: Planner, sketch: Sketch, line: Line, goal: Goal) -> WholeLine:
        text = Narrator(self.problem, planner).tell(sketch, _situation(self.problem, goal))
        plan, layouts = self._plan(planner, sketch, goal), self._layouts.grouped(line.tricks)
        return WholeLine(line.ways, line.trick_ways, text, plan, layouts)

    def _plan(self, planner: Planner, sketch: Sketch | None, goal: Goal) -> Plan:
        now, writer = _situation(self.problem, goal), PlanWriter(planner, self._cards)
        is_made = now.wanted is not None and now.wanted <= 0
        return Plan(
            north=hand_text(now.north, self._cards),
            south=hand_text(now.south, self._cards),
            goal=goal,
            start=writer.add(sketch, now) if sketch else "made" if is_made else "out_of_reach",
            tricks=writer.tricks,
        )


def _situation(problem: Problem, goal: Goal) -> Situation:
    return Situation.of(problem, None if goal == "mean" else goal)


def _sketch(finder: Planner | Walker, problem: Problem, line: Line, goal: Goal) -> Sketch:
    assert line.first_trick
    now, cards = _situation(problem, goal), problem.holding.cards
    lead, third = (0 if at == NONE else card_of_rank(at, cards) for at in line.first_trick[1:])
    third = third and lowest(now.equal_to(third))
    return finder.start(now, tuple(line.tricks[layout] for layout in now.layouts), lead, third)
