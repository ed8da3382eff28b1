"""Games played with dice, as a check on the exact passes.

It shares only the plans with them: it throws each die, and keeps each score card by the rules.
All games take their turn together, so a state is planned once for all the games that are in it.
A turn's dice are drawn before any thread starts, so the scores depend on the seed alone.
"""

from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from oddsbook_solvers.yatzy.blocks import Planner, cut_blocks, cut_jobs
from oddsbook_solvers.yatzy.dice import all_rolls
from oddsbook_solvers.yatzy.game import Game, build_game
from oddsbook_solvers.yatzy.lanes import LANES
from oddsbook_solvers.yatzy.optimal import optimal_plans
from oddsbook_solvers.yatzy.playbook import everyday_plans, playbook_for
from oddsbook_solvers.yatzy.rules import FACES, Rules
from oddsbook_solvers.yatzy.scoring import is_joker, joker_points, points_table
from oddsbook_solvers.yatzy.states import Numbers, row_of

Throws = NDArray[np.uint8]  # [rerolls left, die, game]: its face less one, should it be thrown.


class _ScoreCards(NamedTuple):
    """Each is indexed by game."""

    card: Numbers
    upper_total: Numbers  # Not capped.
    holds_50: Numbers
    score: Numbers  # Without the upper bonus.


def simulate(
    rules: Rules,
    expected: NDArray[np.float64],
    strategy: Literal["optimal", "everyday"],
    games: int,
    seed: int,
    threads: int = 1,
) -> Numbers:
    """The final score of each game. `expected` is that column of the table of states."""
    if games < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    game, random = build_game(rules), np.random.default_rng(seed)
    planner = _planner(rules, game, expected, strategy)
    cards = _ScoreCards(*np.zeros((len(_ScoreCards._fields), games), np.int64))
    cards.card[:] = len(game.states.cards) - 1
    with Parallel(threads, backend="threading") as parallel:
        for _ in rules.boxes:
            throws = random.integers(
                len(FACES), size=(rules.rolls, rules.dice, games), dtype=np.uint8
            )
            totals = np.minimum(cards.upper_total, rules.bonus_threshold)
            rows = row_of(game.states, cards.card, totals, cards.holds_50)
            play = delayed(partial(_play_turn, rules, game, planner, rows, throws))
            turns = parallel(play(job) for job in cut_jobs(rules, np.unique(rows)))
            players, rolls, boxes = np.hstack(turns)
            in_order = np.argsort(players)
            _write(rules, game, cards, rolls[in_order], boxes[in_order])
    return cards.score + rules.bonus * (cards.upper_total >= rules.bonus_threshold)


def _planner(rules: Rules, game: Game, expected: NDArray[np.float64], strategy: str) -> Planner:
    finished, end = game.states.first_row[[1, -1]]
    if len(expected) != end - finished:
        raise ValueError(f"these rules have {end - finished} states, not {len(expected)}")
    if strategy == "optimal":
        return partial(optimal_plans, game, np.concatenate((np.zeros(finished), expected)))
    if strategy == "everyday":
        playbook = playbook_for(rules)
        return lambda blocks: everyday_plans(game, playbook, blocks)[0]
    raise ValueError(f"strategy must be optimal or everyday, not {strategy}")


def _play_turn(
    rules: Rules, game: Game, planner: Planner, rows: Numbers, throws: Throws, job: Numbers
) -> Numbers:
    """The games that are in the job's rows, their last rolls, and the boxes that they pick."""
    blocks = cut_blocks(rules, game.states, job)
    plans = planner(blocks)
    players = np.flatnonzero((job[0] <= rows) & (rows <= job[-1]))
    block, lane = np.divmod(blocks.places[np.searchsorted(job, rows[players])], LANES)
    move = np.zeros(len(players), np.uint16)  # The turn starts from the empty keep.
    for rerolls in reversed(range(rules.rolls)):
        rolls = _throw_the_rest(game, move, throws[rerolls][:, players])
        move = plans[block, rerolls, rolls, lane]
    boxes = np.searchsorted(game.outcomes.scratch, move, side="right") - 1
    return np.stack((players, rolls, boxes))


def _throw_the_rest(game: Game, keeps: NDArray[np.uint16], dice: NDArray[np.uint8]) -> Numbers:
    held = keeps.astype(np.int64)
    for faces in dice:
        short = held < game.lattice.first_roll
        held[short] = game.lattice.children[held[short], faces[short]]
    return held - game.lattice.first_roll


def _write(rules: Rules, game: Game, cards: _ScoreCards, rolls: Numbers, boxes: Numbers) -> None:
    """Enter each game's roll in its box."""
    points = points_table(rules)[rolls, boxes].astype(np.int64)
    for roll in game.outcomes.yahtzees:
        dice, players = all_rolls(rules.dice)[roll], np.flatnonzero(rolls == roll)
        cards.score[players] += rules.yahtzee_bonus * cards.holds_50[players]
        jokers = players[is_joker(rules, game.states.cards[cards.card[players]], dice)]
        points[jokers] = np.array([joker_points(box, dice) for box in rules.boxes])[boxes[jokers]]
    cards.score[:] += points
    cards.upper_total[:] += points * (boxes < len(rules.upper_faces))
    cards.card[:] -= game.states.stride[boxes]
    if rules.yahtzee_bonus:
        cards.holds_50[:] |= (1 << boxes == rules.yahtzee_bit) & (points > 0)
