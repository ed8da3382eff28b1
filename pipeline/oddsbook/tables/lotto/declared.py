"""The lotto tables."""

from oddsbook.store import Column, Table
from oddsbook.tables import odds

_MARKS = Column("marks", "int32", "The numbers marked on the coupon, in the main pool.")
_HITS = (
    Column("correct", "int32", "The winning numbers among them."),
    Column("bonus_correct", "int32", "The bonus numbers that the coupon has."),
)
_TIER = Column("tier", "string", "The prize, as in the config: `5`, `6+1`; or `any`.")
_ROWS = Column("rows", "int32", "The rows played each week, each picked at random.")

ODDS = Table(
    "odds",
    "The chance of each number of winning and bonus numbers.",
    (_MARKS, *_HITS),
    odds.ODDS_COLUMNS,
)
TIERS = Table(
    "tiers",
    "The chance that each tier is the best prize on a coupon.",
    key=(_MARKS, _TIER),
    values=(*odds.ODDS_COLUMNS, Column("place", "int32", "1 for the first prize; null for `any`.")),
)
SYSTEM = Table(
    "system",
    "How many winning rows a coupon holds, given its winning and bonus numbers.",
    key=(_MARKS, *_HITS, _TIER),
    values=(Column("winning_rows", "int64", "The rows that win this tier."),),
)
COUPONS = Table(
    "coupons",
    "What a coupon costs and returns. The amounts are null without a price in the config.",
    key=(_MARKS,),
    values=(
        Column("rows", "int64", "The rows that it plays."),
        Column("cost", "float64", "Their price.", "money"),
        Column("mean_return", "float64", "The share of that which is paid out.", "money"),
        Column("mean_gain", "float64", "`mean_return` less `cost`.", "money", exact=True),
    ),
)
CHANCES = Table(
    "chances",
    "The chance of a win over many rows and weeks.",
    key=(_TIER, _ROWS, Column("weeks", "int32", "The weeks played.")),
    values=(Column("probability", "float64", "The chance of at least one such win.", exact=True),),
)
WAITS = Table(
    "waits",
    "How long it takes to get an even chance of a win.",
    key=(_TIER, _ROWS),
    values=(Column("weeks", "int64", "The fewest weeks that make a win more likely than not."),),
)
GUARANTEES = Table(
    "guarantees",
    "Counting bounds on the rows that make a win certain. More are needed, as rows overlap.",
    key=(_TIER,),
    values=(
        Column("rows_for_tier", "int64", "No fewer rows can be sure of this very tier."),
        Column("rows_for_tier_or_better", "int64", "No fewer can be sure of it or a better one."),
    ),
)
