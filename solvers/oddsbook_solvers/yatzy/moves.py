"""Where a turn ends when it follows a plan, and with what chance.

This is `turn` run forward. Each roll hands its chance to the keep that the plan picks, and then

    chance(keep) += the sum of chance(parent) / 6                     from the empty keep upward

rolls the other dice. Last rolls with the same outcome and the same bonuses merge into one *move*.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddsbook_solvers.jit import kernel, step
from oddsbook_solvers.yatzy.blocks import Blocks, Plans
from oddsbook_solvers.yatzy.dice import Lattice
from oddsbook_solvers.yatzy.game import Game
from oddsbook_solvers.yatzy.lanes import LANES, Rows, empty_rows, load, splat, store
from oddsbook_solvers.yatzy.rules import FACES

Trace = NDArray[np.float64]  # [rerolls left, keep, lane]: the chance of coming to those dice.


class Moves(NamedTuple):
    """The moves that can happen, state by state."""

    rows: NDArray[np.int64]  # [state]
    first: NDArray[np.int64]  # [state]: its first move; and the number of moves at the end.
    chance: NDArray[np.float64]  # [move]
    next_row: NDArray[np.int64]  # [move]
    gain: NDArray[np.int32]  # [move]: its points, bonuses and all.
    outcome: NDArray[np.uint16]  # [move]


def list_moves(game: Game, blocks: Blocks, plans: Plans) -> Moves:
    """Follow each state's plan through one turn."""
    count, outcomes = len(blocks.places), len(game.outcomes.points)
    room = count * (outcomes + len(FACES))
    moves = Moves(
        rows=np.empty(count, np.int64),
        first=np.zeros(count + 1, np.int64),
        chance=np.empty(room),
        next_row=np.empty(room, np.int64),
        gain=np.empty(room, np.int32),
        outcome=np.empty(room, np.uint16),
    )
    _follow_blocks(game, blocks, plans, empty_trace(game), empty_rows(2 * outcomes), moves)
    for column in moves[2:]:
        column.resize(moves.first[-1], refcheck=False)
    return moves


def empty_trace(game: Game) -> Trace:
    """Room for `trace_turn`."""
    return empty_rows(game.rolls * len(game.lattice.parents)).reshape(game.rolls, -1, LANES)


@step
def trace_turn(lattice: Lattice, plan: NDArray[np.uint16], trace: Trace) -> None:
    """Find the chance of each roll at each point of the turn."""
    all_ways = 0.0
    for ways in lattice.ways:
        all_ways += ways
    for roll, ways in enumerate(lattice.ways):
        store(trace[-1], lattice.first_roll + roll, splat(ways / all_ways))
    for rerolls in range(len(plan) - 1, 0, -1):
        _clear(trace[rerolls - 1])
        for roll in range(len(lattice.ways)):
            chance = trace[rerolls, lattice.first_roll + roll]
            _hand_over(chance, plan[rerolls, roll], trace[rerolls - 1])
        _roll_the_rest(lattice, trace[rerolls - 1])


@kernel
def _follow_blocks(
    game: Game, blocks: Blocks, plans: Plans, trace: Trace, ends: Rows, moves: Moves
) -> None:
    """`ends[outcome]` is its chance. The second half of `ends` is for a Yahtzee bonus on top."""
    lattice, state = game.lattice, 0
    for entry in range(len(plans)):
        trace_turn(lattice, plans[entry], trace)
        _clear(ends)
        for roll, ways in enumerate(lattice.ways):
            extra = blocks.holds_50[entry] if ways == 1 else 0  # All alike fall in just one way.
            chance = trace[0, lattice.first_roll + roll]
            _hand_over(chance, plans[entry, 0, roll], ends[extra * len(game.outcomes.points) :])
        for lane in range(blocks.size[entry]):
            moves.rows[state] = blocks.rows[entry, lane]
            first = moves.first[state]
            moves.first[state + 1] = _append(game, blocks, entry, lane, ends, moves, first)
            state += 1


@step
def _append(
    game: Game, blocks: Blocks, entry: int, lane: int, ends: Rows, moves: Moves, move: int
) -> int:
    """Write one state's moves from `move` on, and return where the next state's begin."""
    outcomes, states, threshold = game.outcomes, game.states, game.bonus_threshold
    before, holds_50 = blocks.totals[entry, lane], blocks.holds_50[entry]
    for box, stride in enumerate(states.stride):
        if not blocks.batch.playable[entry] >> box & 1:
            continue
        card = blocks.batch.cards[entry] - stride
        rank = states.rank[states.cards[card] & states.section_bits]
        for extra in range(holds_50 + 1):
            for outcome in range(outcomes.scratch[box], outcomes.scratch[box + 1]):
                chance = ends[extra * len(outcomes.points) + outcome, lane]
                if chance > 0:
                    total = min(before + outcomes.upper_points[outcome], threshold)
                    bonus = game.bonus if before < total == threshold else 0
                    row = states.first_row[card] + rank[total] * states.width[card]
                    moves.chance[move] = chance
                    moves.next_row[move] = row + (holds_50 | outcomes.holds_50[outcome])
                    moves.gain[move] = outcomes.points[outcome] + bonus + extra * game.yahtzee_bonus
                    moves.outcome[move] = outcome
                    move += 1
    return move


@step
def _clear(rows: Rows) -> None:
    for row in range(len(rows)):
        store(rows, row, splat(0.0))


@step
def _hand_over(chance: NDArray[np.float64], choice: NDArray[np.uint16], chosen: Rows) -> None:
    for lane in range(LANES):
        chosen[choice[lane], lane] += chance[lane]


@step
def _roll_the_rest(lattice: Lattice, chance: Rows) -> None:
    for keep in range(1, len(chance)):
        total = splat(0.0)
        for i in range(lattice.parent_count[keep]):
            total = total + load(chance, lattice.parents[keep, i])
        store(chance, keep, load(chance, keep) + total * splat(1 / 6))
