"""The Yatzy tables."""

from oddsbook.store import Column, Table
from oddsbook.tables.distribution import scores_table, summary_table
from oddsbook_solvers.yatzy.rules import Rules

_DICE = Column("dice", "string", "The roll's faces from low to high, such as `13666`.")
_BOX = Column("box", "string", "The box's name.")
_BONUS = Column("bonus_probability", "float64", "The chance of ending with the upper bonus.")
_STRATEGY = Column("strategy", "string", "`optimal`; also `everyday` for Scandinavian Yatzy.")


def states_table(rules: Rules) -> Table:
    holds_50 = Column(
        "yahtzee_holds_50",
        "bool",
        "Whether the Yahtzee box is filled with points, where the rules have a Yahtzee bonus.",
    )
    return Table(
        "states",
        "Every score card that can come about between turns and has an open box.",
        key=(
            Column("open_boxes", "int32", "Bit i is set while box i of the ruleset is open."),
            Column(
                "upper_total",
                "int32",
                "The total of the upper boxes, capped at the bonus threshold.",
                "points",
            ),
            *([holds_50] if rules.yahtzee_bonus else []),
        ),
        values=(
            Column(
                "expected",
                "float64",
                "The mean of the points still to come under optimal play. A pending upper bonus "
                "is in it, an earned one is not.",
                "points",
            ),
            Column("std_dev", "float64", "The standard deviation of those points.", "points"),
            _BONUS,
        ),
    )


def points_table(rules: Rules) -> Table:
    joker = Column(
        "joker_points", "int32", "The same as a joker, where the rules have jokers.", "points"
    )
    return Table(
        "points",
        "What each roll scores in each box.",
        key=(_DICE, _BOX),
        values=(
            Column("points", "int32", "What is written in the box, bonuses apart.", "points"),
            *([joker] if rules.joker != "none" else []),
        ),
    )


BOXES = Table(
    "boxes",
    "The boxes, and what optimal play writes in each.",
    key=(Column("bit", "int32", "The box's bit in `open_boxes`."),),
    values=(
        _BOX,
        Column("expected", "float64", "Its mean, bonuses apart.", "points"),
        Column("probability_nonzero", "float64", "The chance that it ends above 0."),
    ),
)
OPENING = Table(
    "opening",
    "Every legal move in the first turn.",
    key=(
        _DICE,
        Column("rerolls", "int32", "The rerolls left."),
        Column("move", "string", "`keep 6 6 6`, `keep none` or `score sixes`."),
    ),
    values=(
        Column("value", "float64", "The mean final score after this move.", "points"),
        Column("loss", "float64", "How far that is below the best move; 0 for a tie.", "points"),
    ),
)
SCORES = scores_table(_STRATEGY)
SUMMARY = summary_table(_STRATEGY, _BONUS)
EVERYDAY_COSTS = Table(
    "everyday_costs",
    "What each rule of the everyday strategy costs. The costs add up to its gap to optimal play.",
    key=(Column("rule", "string", "The rule's name."),),
    values=(
        Column("points_lost", "float64", "The mean loss per game on its decisions.", "points"),
        Column("description", "string", "The rule in words."),
    ),
)
FACE_ODDS = Table(
    "face_odds",
    "The chance of collecting a chosen face in one turn, by keeping every die that shows it.",
    key=(Column("at_least", "int32", "How many dice must show the face.", "dice"),),
    values=(Column("probability", "float64", "The chance of that.", exact=True),),
)
