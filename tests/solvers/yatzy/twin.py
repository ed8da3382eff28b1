"""A slow, plain solver. It shares only `points` and `joker_points` with the real one."""

from functools import cache
from itertools import combinations, product
from statistics import fmean

from oddsbook_solvers.yatzy.scoring import joker_points, points


def solve_slowly(rules):
    """{(open_boxes, upper_total, holds_50): expected} for each state that play can reach."""
    values = {}

    def expected(state):
        if state[0] and state not in values:
            values[state] = after_keeping(state, (), rules.rolls)
        return values.get(state, 0)

    @cache
    def after_keeping(state, keep, rolls_left):
        rolls = completions(keep, rules.dice)
        return fmean([after_rolling(state, roll, rolls_left - 1) for roll in rolls])

    @cache
    def after_rolling(state, roll, rolls_left):
        options = [gain + expected(after) for gain, after in moves(rules, state, roll)]
        if rolls_left:
            keeps = {keep for size in range(rules.dice) for keep in combinations(roll, size)}
            options += [after_keeping(state, keep, rolls_left) for keep in keeps]
        return max(options)

    expected((2 ** len(rules.boxes) - 1, 0, False))
    return values


@cache
def completions(keep, dice):
    return [tuple(sorted(keep + new)) for new in product(range(1, 7), repeat=dice - len(keep))]


def moves(rules, state, roll):
    """The points gained and the next state, for each box that the roll may go in."""
    card, total, holds_50 = state
    boxes = [box for i, box in enumerate(rules.boxes) if card >> i & 1]
    extra = len(set(roll)) == 1 and all(box.name != "yahtzee" for box in boxes)
    own = [box for box in boxes if box.face == roll[0]]
    if rules.forced_order:
        boxes = boxes[:1]
    elif extra and rules.joker == "forced":
        boxes = own or [box for box in boxes if not box.face] or boxes
    for box in boxes:
        score = (joker_points if extra and not own and rules.joker != "none" else points)(box, roll)
        new_total = min(total + score, rules.bonus_threshold) if box.face else total
        gain = score
        if total < rules.bonus_threshold <= new_total:
            gain += rules.bonus
        if extra and holds_50:
            gain += rules.yahtzee_bonus
        armed = box.name == "yahtzee" and score > 0 and rules.yahtzee_bonus > 0
        yield gain, (card - 2 ** rules.boxes.index(box), new_total, holds_50 or armed)
