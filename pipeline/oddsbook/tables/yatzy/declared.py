"""The Yatzy tables."""

from oddsbook.store import Column, Table
from oddsbook_solvers.yatzy.rules import Rules


def states_table(rules: Rules) -> Table:
    holds_50 = Column(
        "yahtzee_holds_50",
        "bool",
        "Whether the Yahtzee box is filled with points. Only where the rules have a Yahtzee bonus.",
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
        ),
    )
