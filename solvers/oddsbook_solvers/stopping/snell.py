"""The Snell envelope: the value of a stopping game under the best rule.

    V[n](s) = payoff(s)                                    where the game is over
    V[k](s) = max(payoff(s), sum of p(s, t) V[k+1](t))     before that

The sum is the value of going on. The myopic rule puts payoff(t) in the place of V[k+1](t).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Generic, Literal

from gmpy2 import mpq

from oddsbook_solvers.exact import fraction
from oddsbook_solvers.stopping.game import Game, Graph, State

Decision = Literal["stop", "continue", "either"]


@dataclass(frozen=True)
class Choice:
    """What a player weighs in one state. `continue_value` is None where the game is over."""

    stop_value: Fraction
    continue_value: Fraction | None
    decision: Decision


class Solution(Generic[State]):
    """A solved game."""

    def __init__(self, graph: Graph[State]) -> None:
        self.graph = graph
        self.going_on = _envelope(graph)
        """For each step, the value of going on from each state that has moves."""

    @property
    def value(self) -> Fraction:
        """The mean payoff under the best rule."""
        return fraction(self.best(0, 0))

    @cached_property
    def myopic(self) -> list[Decision]:
        """For each state, whether exactly one more step gains on average."""
        payoffs = self.graph.payoffs
        return [
            decide(stop, sum((p * payoffs[after] for p, after in moves), mpq()) if moves else None)
            for stop, moves in zip(payoffs, self.graph.moves, strict=True)
        ]

    def at(self, state: State, step: int | None = None) -> Choice:
        """The choice in a state, at the given step or else the first that can reach it."""
        number = self.graph.numbers.get(state, -1)
        for reached, states in enumerate(self.graph.steps):
            if step in (None, reached) and number in states:
                stop, go_on = self.graph.payoffs[number], self.going_on[reached].get(number)
                later = None if go_on is None else fraction(go_on)
                return Choice(fraction(stop), later, decide(stop, go_on))
        when = "" if step is None else f" at step {step}"
        raise ValueError(f"The game cannot be in state {state!r}{when}.")

    def best(self, step: int, state: int) -> mpq:
        stop = self.graph.payoffs[state]
        return max(stop, self.going_on[step].get(state, stop))

    def decisions(self) -> Iterator[tuple[int, State, mpq, mpq | None, Decision, Decision]]:
        """Step, state, stop value, value of going on, the best decision and the myopic one."""
        graph, myopic = self.graph, self.myopic
        for step, states in enumerate(graph.steps):
            for state in states:
                stop, go_on = graph.payoffs[state], self.going_on[step].get(state)
                short_sighted = "stop" if go_on is None else myopic[state]
                yield step, graph.states[state], stop, go_on, decide(stop, go_on), short_sighted


def solve(game: Game[State]) -> Solution[State]:
    """Solve a game. Raises ValueError for bad probabilities, a cycle, or a game too large."""
    return Solution(Graph(game))


def decide(stop: mpq, go_on: mpq | None) -> Decision:
    if go_on is None or stop > go_on:
        return "stop"
    return "either" if stop == go_on else "continue"


def _envelope(graph: Graph[State]) -> list[dict[int, mpq]]:
    """A state met at many steps keeps its mean until a state that it leads to changes in value."""
    sources: list[list[int]] = [[] for _ in graph.states]
    for state, moves in enumerate(graph.moves):
        for _, after in moves:
            sources[after].append(state)
    means: dict[int, mpq] = {}
    stale = {state for state, moves in enumerate(graph.moves) if moves}
    going_on: list[dict[int, mpq]] = [{}]
    value, zero = list(graph.payoffs), mpq()
    for states in reversed(graph.steps[:-1]):
        go_on = {}
        for state in states:
            if state in stale:
                means[state] = sum([p * value[after] for p, after in graph.moves[state]], zero)
                stale.remove(state)
            if state in means:
                go_on[state] = means[state]
        for state, mean in go_on.items():
            if (best := max(graph.payoffs[state], mean)) != value[state]:
                value[state] = best
                stale.update(sources[state])
        going_on.append(go_on)
    return going_on[::-1]
