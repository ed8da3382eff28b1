"""The everyday rules as a table, and the plans that it gives.

A *situation* is the opening, or the middle game with one of the `LEADS`. For each situation, count
of rerolls and roll, the table lists the rules' options in order. A card allows an option if

    open boxes & option's boxes == those of them that must be open

so a decision is a short scan, and the lanes of a block that share a situation share it.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddsbook_solvers.jit import kernel
from oddsbook_solvers.yatzy.blocks import Blocks, Plans, empty_plans
from oddsbook_solvers.yatzy.dice import all_keeps, all_rolls
from oddsbook_solvers.yatzy.everyday import GAME, LEADS, OPENING_TURNS, PAR_DICE, Hand, options
from oddsbook_solvers.yatzy.game import Game, build_game
from oddsbook_solvers.yatzy.lanes import LANES
from oddsbook_solvers.yatzy.rules import Rules
from oddsbook_solvers.yatzy.scoring import points_table

Reasons = NDArray[np.uint16]  # Shaped as `Plans`: the place in `RULES` of the rule that decided.

_OPENING = len(LEADS)  # The last situation.


class Playbook(NamedTuple):
    """Every option of every hand."""

    first: NDArray[np.uint32]  # [situation, rerolls left, roll]: its first option.
    boxes: NDArray[np.uint16]  # [option]
    must_be_open: NDArray[np.uint16]  # [option]
    move: NDArray[np.uint16]  # [option]: a keep or an outcome, as in a plan.
    rule: NDArray[np.uint16]  # [option]


def playbook_for(rules: Rules) -> Playbook:
    """The table, if these are the rules that it is for."""
    if rules != GAME:
        raise ValueError("the everyday strategy is only for the yatzy preset, without house rules")
    return _build_playbook()


def everyday_plans(game: Game, playbook: Playbook, blocks: Blocks) -> tuple[Plans, Reasons]:
    """Plan these blocks."""
    cards = game.states.cards[blocks.batch.cards]
    par = sum(PAR_DICE * face * (cards >> box & 1) for box, face in enumerate(GAME.upper_faces))
    lead = blocks.totals + np.reshape(par, (-1, 1)) - GAME.bonus_threshold
    situations = np.clip(lead, LEADS[0], LEADS[-1]) - LEADS[0]
    situations[len(GAME.boxes) - np.bitwise_count(cards) < OPENING_TURNS] = _OPENING
    plans, reasons = empty_plans(game, blocks), empty_plans(game, blocks)
    _look_up(playbook, cards, situations, plans, reasons)
    return plans, reasons


@cache
def _build_playbook() -> Playbook:
    rolls, outcome = all_rolls(GAME.dice), _outcomes()
    keep_number = {keep: i for i, keep in enumerate(all_keeps(GAME.dice))}
    box_number = {box.name: i for i, box in enumerate(GAME.boxes)}

    @cache
    def bits(names: tuple[str, ...]) -> int:
        return sum(1 << box_number[name] for name in names)

    first = np.zeros((_OPENING + 1, GAME.rolls, len(rolls)), np.uint32)
    table: list[tuple[int, int, int, int]] = []
    for situation, rerolls, roll in product(*map(range, first.shape)):
        first[situation, rerolls, roll] = len(table)
        opening = situation == _OPENING
        hand = Hand(rolls[roll], rerolls, 0 if opening else LEADS[situation])
        for rule, (move, if_open, if_filled) in options(hand, opening):
            number = outcome[roll][box_number[move]] if isinstance(move, str) else keep_number[move]
            table.append((bits(if_open + if_filled), bits(if_open), number, rule))
    return Playbook(first, *np.array(table, np.uint16).T.copy())


def _outcomes() -> list[list[int]]:
    """The outcome of each [roll][box]."""
    outcomes, table = build_game(GAME).outcomes, points_table(GAME)
    by_box = np.split(outcomes.points, outcomes.scratch[1:-1])
    ranks = [np.searchsorted(points, table[:, box]) for box, points in enumerate(by_box)]
    numbers: list[list[int]] = (outcomes.scratch[:-1] + np.column_stack(ranks)).tolist()
    return numbers


@kernel
def _look_up(
    book: Playbook,
    cards: NDArray[np.int64],
    situations: NDArray[np.int64],
    plans: Plans,
    reasons: Reasons,
) -> None:
    """The last rules leave no hand without a move, so every scan ends among its own options."""
    for entry, card in enumerate(cards):
        for rerolls in range(plans.shape[1]):
            for roll in range(plans.shape[2]):
                situation, option = -1, 0
                for lane in range(LANES):
                    if situations[entry, lane] != situation:
                        situation = situations[entry, lane]
                        option = book.first[situation, rerolls, roll]
                        while card & book.boxes[option] != book.must_be_open[option]:
                            option += 1
                    plans[entry, rerolls, roll, lane] = book.move[option]
                    reasons[entry, rerolls, roll, lane] = book.rule[option]
