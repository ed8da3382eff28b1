"""The end of a turn: each roll's worth in its best box.

    value(roll) = max over legal boxes of  points + bonuses earned + expected(next state)

Points never hurt, so a scratch is worth no more than a score in the same box. Every roll can
therefore start from the card's best scratch, and visit only the boxes that it scores in.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddsbook_solvers.jit import step
from oddsbook_solvers.yatzy.game import Batch, Game
from oddsbook_solvers.yatzy.lanes import LANES, Rows, load, maximum, splat, store
from oddsbook_solvers.yatzy.rules import MAX_DICE

EFFECTS = MAX_DICE + 1  # Rows of `after` for each box.


class Block(NamedTuple):
    """States that are solved together, one in each lane. They differ only in the upper total."""

    entry: int  # Of their card, in the batch.
    holds_50: int
    totals: NDArray[np.int64]  # [lane]


@step
def look_ahead(
    game: Game, batch: Batch, block: Block, column: NDArray[np.float64], bonus: int, after: Rows
) -> None:
    """Set `after[box * EFFECTS + effect]` to the next state's entry in a column of the table.

    A move that reaches the threshold gets `bonus` on top.
    """
    states, threshold = game.states, game.bonus_threshold
    for box, face in enumerate(game.boxes.face):
        if not batch.playable[block.entry] >> box & 1:
            continue
        card = batch.cards[block.entry] - states.stride[box]
        rank, width = states.rank[states.cards[card] & states.section_bits], states.width[card]
        for effect in range(game.boxes.effect_count[box]):
            first_row = states.first_row[card] + (
                block.holds_50 if face else block.holds_50 | effect
            )
            for lane in range(LANES):
                before = block.totals[lane]
                total = min(before + effect * face, threshold)
                earned = bonus if before < total == threshold else 0
                ahead = column[np.uint64(first_row + rank[np.uint64(total)] * width)]
                after[box * EFFECTS + effect, lane] = ahead + earned


@step
def fill_best_box(game: Game, batch: Batch, block: Block, after: Rows, value: Rows) -> None:
    """Set `value[roll]` as if every roll were an ordinary one."""
    boxes, playable = game.boxes, batch.playable[block.entry]
    scratch = splat(0.0)
    for box in range(len(boxes.face)):
        if playable >> box & 1:
            scratch = maximum(scratch, load(after, box * EFFECTS))
    for roll in range(len(value)):
        store(value, roll, scratch)
    for box in range(len(boxes.face)):
        if playable >> box & 1:
            for i in range(boxes.fit_count[box]):
                fit = boxes.fits[box, i]
                ahead = load(after, box * EFFECTS + boxes.effect[box, fit])
                store(value, fit, maximum(ahead + splat(boxes.points[box, fit]), load(value, fit)))


@step
def fill_yahtzees(game: Game, batch: Batch, block: Block, after: Rows, value: Rows) -> None:
    """Set `value[roll]` for the rolls of all dice alike, with their jokers and their bonus."""
    boxes = game.boxes
    for i, roll in enumerate(boxes.yahtzees):
        points = boxes.joker_points if batch.joker[block.entry, i] else boxes.points
        best = splat(0.0)
        for box in range(len(boxes.face)):
            if batch.yahtzee_boxes[block.entry, i] >> box & 1:
                ahead = load(after, box * EFFECTS + boxes.effect[box, roll])
                best = maximum(best, ahead + splat(points[box, roll]))
        store(value, roll, best + splat(game.yahtzee_bonus * block.holds_50))
