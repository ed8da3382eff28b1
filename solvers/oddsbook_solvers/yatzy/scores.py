"""The exact distribution of the final score, carried forward one turn at a time.

    P(next state, score + gain) = the sum over moves of P(state, score) * chance(move)

Only the states that play comes to are planned. Each holds just its own range of scores, and only
two turns are held at once. A state adds up its arrivals in one order, whichever thread owns it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from oddsbook_solvers.jit import kernel, step
from oddsbook_solvers.yatzy.blocks import Blocks, Plans, cut_blocks, cut_jobs
from oddsbook_solvers.yatzy.game import Game, build_game
from oddsbook_solvers.yatzy.moves import Moves, list_moves
from oddsbook_solvers.yatzy.optimal import optimal_plans
from oddsbook_solvers.yatzy.rules import Rules
from oddsbook_solvers.yatzy.solve import Progress, Solution
from oddsbook_solvers.yatzy.states import has_bonus, locate_rows

# A planner that is also told the chance that play comes to each row.
Strategy = Callable[[Blocks, NDArray[np.float64]], Plans]


@dataclass(frozen=True, eq=False)
class Scores:
    """How games end under one strategy."""

    probability: NDArray[np.float64]  # [final score], up to the highest that can happen.
    bonus_probability: float
    box_expected: NDArray[np.float64]  # [box]: the points written in it, bonuses apart.
    box_nonzero: NDArray[np.float64]  # [box]: the chance that it is not scratched.


class _Visits(NamedTuple):
    """What is known of each row so far. Its turn's `mass[start + i]` is P(row, low + i)."""

    chance: NDArray[np.float64]
    low: NDArray[np.int32]
    end: NDArray[np.int32]  # One past its highest score, or 0 if play has not come to it.
    start: NDArray[np.int64]


def optimal_scores(solution: Solution, threads: int = 1, progress: Progress = None) -> Scores:
    """The scores of optimal play. `progress` is told the turns done, and their total."""
    game = build_game(solution.rules)

    def strategy(blocks: Blocks, _: NDArray[np.float64]) -> Plans:
        return optimal_plans(game, solution.expected, blocks)

    return follow_strategy(solution.rules, game, strategy, threads, progress)


def follow_strategy(
    rules: Rules, game: Game, strategy: Strategy, threads: int, progress: Progress, start: int = -1
) -> Scores:
    """The points to come from the row `start`, which is the empty card unless given."""
    states, count = game.states, game.states.first_row[-1]
    visits = _no_visits(count)
    rows, mass = np.array([start % count]), np.ones(1)
    visits.chance[rows], visits.low[rows], visits.end[rows] = 1, 0, 1
    outcome_chance = np.zeros(len(game.outcomes.points))
    open_count = np.bitwise_count(states.cards)
    turns = int(open_count[locate_rows(states, rows)[0][0]])
    turns_left = np.repeat(open_count, np.diff(states.first_row))

    def moves_from(job: NDArray[np.int64]) -> Moves:
        blocks = cut_blocks(rules, states, job)
        return list_moves(game, blocks, strategy(blocks, visits.chance))

    with Parallel(threads, backend="threading") as parallel:
        for turn in range(1, turns + 1):
            jobs = parallel(delayed(moves_from)(job) for job in cut_jobs(rules, rows))
            for moves in jobs:
                _arrive(moves, visits, outcome_chance)
            rows = np.flatnonzero((turns_left == turns - turn) & (visits.end > 0))
            before, mass = mass, _make_room(visits, rows)
            shares = np.array_split(rows, min(threads, len(rows)))
            parallel(delayed(_carry_all)(jobs, visits, before, mass, share) for share in shares)
            del jobs, before  # Or they would stay beside the next turn's.
            if progress:
                progress(turn, turns)

    earned = fsum(visits.chance[rows[has_bonus(rules, states, rows)]])
    return Scores(_merge(visits, rows, mass), min(earned, 1.0), *_by_box(game, outcome_chance))


def _no_visits(count: int) -> _Visits:
    return _Visits(
        chance=np.zeros(count),
        low=np.full(count, np.iinfo(np.int32).max, np.int32),
        end=np.zeros(count, np.int32),
        start=np.zeros(count, np.int64),
    )


def _make_room(visits: _Visits, rows: NDArray[np.int64]) -> NDArray[np.float64]:
    sizes = visits.end[rows] - visits.low[rows]
    ends = np.cumsum(sizes, dtype=np.int64)
    visits.start[rows] = ends - sizes
    return np.zeros(ends[-1])


def _carry_all(
    jobs: list[Moves],
    visits: _Visits,
    before: NDArray[np.float64],
    after: NDArray[np.float64],
    share: NDArray[np.int64],
) -> None:
    for moves in jobs:
        _carry(moves, visits, before, after, share[0], share[-1])


def _merge(
    visits: _Visits, rows: NDArray[np.int64], mass: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The chance of each score, in whichever of these rows."""
    scores = np.concatenate([np.arange(visits.low[row], visits.end[row]) for row in rows])
    return np.bincount(scores, mass).astype(np.float64)


def _by_box(
    game: Game, outcome_chance: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each box's mean points, and its chance of any."""
    points, cuts = game.outcomes.points, game.outcomes.scratch[1:-1]
    expected = [fsum(part) for part in np.split(outcome_chance * points, cuts)]
    nonzero = [fsum(part) for part in np.split(outcome_chance * (points > 0), cuts)]
    return np.array(expected), np.minimum(nonzero, 1.0)


@kernel
def _arrive(moves: Moves, visits: _Visits, outcome_chance: NDArray[np.float64]) -> None:
    """Note the chance of each move's next state and outcome, and the scores that it brings."""
    for state, row in enumerate(moves.rows):
        for move in range(moves.first[state], moves.first[state + 1]):
            after, gain = moves.next_row[move], moves.gain[move]
            chance = visits.chance[row] * moves.chance[move]
            visits.chance[after] += chance
            outcome_chance[moves.outcome[move]] += chance
            visits.low[after] = min(visits.low[after], visits.low[row] + gain)
            visits.end[after] = max(visits.end[after], visits.end[row] + gain)


@kernel
def _carry(
    moves: Moves,
    visits: _Visits,
    before: NDArray[np.float64],
    after: NDArray[np.float64],
    first_row: int,
    last_row: int,
) -> None:
    """Carry the scores along those moves that end in the given rows."""
    for state, row in enumerate(moves.rows):
        start, low = visits.start[row], visits.low[row]
        scores = before[start : start + visits.end[row] - low]
        for move in range(moves.first[state], moves.first[state + 1]):
            to = moves.next_row[move]
            if first_row <= to <= last_row:
                place = visits.start[to] + low + moves.gain[move] - visits.low[to]
                _add_scaled(after[place:], scores, moves.chance[move])


@step
def _add_scaled(total: NDArray[np.float64], part: NDArray[np.float64], scale: float) -> None:
    for i in range(len(part)):
        total[i] += scale * part[i]
