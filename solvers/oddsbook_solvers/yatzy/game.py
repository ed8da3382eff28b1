"""A ruleset turned into the arrays that the kernel reads, so that the kernel knows no rules.

Filling a box changes the state in one of a few ways, its *effects*. In an upper box the effect is
the number of dice that count. In a Yahtzee box that can earn a bonus it is 1 for a score. Anywhere
else, and for every scratch, it is 0.

The totals of one card whose bonus is settled, be it earned or out of reach, have the same points
to come. So only one of them is solved, which spares a third of Scandinavian Yatzy.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddsbook_solvers.yatzy import scoring
from oddsbook_solvers.yatzy.dice import Lattice, all_rolls, build_lattice
from oddsbook_solvers.yatzy.rules import FACES, Rules
from oddsbook_solvers.yatzy.states import States, number_states, reachable_totals


class Boxes(NamedTuple):
    """How the boxes score. Rolls are numbered as in `all_rolls`."""

    face: NDArray[np.int64]  # [box], 0 for a lower box.
    effect_count: NDArray[np.int64]  # [box]
    effect: NDArray[np.uint8]  # [box, roll]
    points: NDArray[np.float64]  # [box, roll]
    joker_points: NDArray[np.float64]  # [box, roll]
    fit_count: NDArray[np.int64]  # [box]: how many rolls score in it,
    fits: NDArray[np.uint16]  # [box, i]: and which.
    yahtzees: NDArray[np.int64]  # [face - 1]: the roll of all dice alike.


class Distinct(NamedTuple):
    """The upper totals that are solved, and which of them stands for each reachable one."""

    size: NDArray[np.int64]  # [section]
    totals: NDArray[np.int64]  # [section, slot]
    slot: NDArray[np.int64]  # [section, rank]


class Game(NamedTuple):
    """All that the kernel knows of a ruleset."""

    lattice: Lattice
    boxes: Boxes
    states: States
    distinct: Distinct
    rolls: int
    bonus: int
    bonus_threshold: int
    yahtzee_bonus: int


class Batch(NamedTuple):
    """Some cards to solve, and what the rules allow on each."""

    cards: NDArray[np.int64]  # [i]: the card's number.
    playable: scoring.Cards  # [i]: the boxes that an ordinary roll may go in.
    yahtzee_boxes: scoring.Cards  # [i, face - 1]: the boxes that all dice alike may go in,
    joker: NDArray[np.bool_]  # [i, face - 1]: and whether as a joker.


def build_game(rules: Rules) -> Game:
    """Tabulate the rules."""
    return Game(
        lattice=build_lattice(rules.dice),
        boxes=_tabulate_boxes(rules),
        states=number_states(rules),
        distinct=_distinct_totals(rules),
        rolls=rules.rolls,
        bonus=rules.bonus,
        bonus_threshold=rules.bonus_threshold,
        yahtzee_bonus=rules.yahtzee_bonus,
    )


def build_batch(rules: Rules, states: States, cards: NDArray[np.int64]) -> Batch:
    """Tabulate the legal boxes of the cards with these numbers."""
    open_boxes = states.cards[cards]
    yahtzees = [(face,) * rules.dice for face in FACES]
    return Batch(
        cards,
        scoring.playable_boxes(rules, open_boxes),
        np.column_stack([scoring.legal_boxes(rules, open_boxes, roll) for roll in yahtzees]),
        np.column_stack([scoring.is_joker(rules, open_boxes, roll) for roll in yahtzees]),
    )


def _tabulate_boxes(rules: Rules) -> Boxes:
    rolls = all_rolls(rules.dice)
    points = scoring.points_table(rules).T
    effect = np.array([[roll.count(box.face) for roll in rolls] for box in rules.boxes], np.uint8)
    if rules.yahtzee_bonus:
        yahtzee_box = rules.yahtzee_bit.bit_length() - 1
        effect[yahtzee_box] = points[yahtzee_box] > 0
    return Boxes(
        face=np.array([box.face for box in rules.boxes]),
        effect_count=effect.max(axis=1).astype(np.int64) + 1,
        effect=effect,
        points=points.astype(np.float64, order="C"),
        joker_points=scoring.points_table(rules, scoring.joker_points).T.astype(np.float64, "C"),
        fit_count=np.count_nonzero(points, axis=1),
        fits=np.argsort(points == 0, axis=1, stable=True).astype(np.uint16, order="C"),
        yahtzees=np.array([rolls.index((face,) * rules.dice) for face in FACES]),
    )


def _distinct_totals(rules: Rules) -> Distinct:
    reachable = reachable_totals(rules)
    distinct = Distinct(
        size=np.zeros(len(reachable), np.int64),
        totals=np.zeros(reachable.shape, np.int64),
        slot=np.zeros(reachable.shape, np.int64),
    )
    for section, is_reachable in enumerate(reachable):
        totals = np.flatnonzero(is_reachable)
        open_faces = [face for box, face in enumerate(rules.upper_faces) if section >> box & 1]
        missing = rules.bonus_threshold - totals
        missing[missing > rules.dice * sum(open_faces)] = 0
        _, first, slot = np.unique(missing, return_index=True, return_inverse=True)
        distinct.size[section] = len(first)
        distinct.totals[section, : len(first)] = totals[first]
        distinct.slot[section, : len(slot)] = slot
    return distinct
