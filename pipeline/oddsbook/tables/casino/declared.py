"""The roulette tables."""

from oddsbook.store import Column, Table

_FIELDS = Column("fields", "int32", "The fields that the bet covers.")
_BANK = Column("bank", "int32", "What the bank has.", "chips")

BETS = Table(
    "bets",
    "One spin, with one chip on each field covered.",
    key=(_FIELDS,),
    values=(
        Column("win_probability", "float64", "The chance of winning.", exact=True),
        Column("win", "int32", "The gain on a win.", "chips"),
        Column("mean_gain", "float64", "The mean gain.", "chips", exact=True),
        Column("unit", "int32", "Every gain and loss is a multiple of this.", "chips"),
        Column("root", "float64", "The root whose powers bound the bank's ruin.", exact=True),
    ),
)
RUIN = Table(
    "ruin",
    "The chance that an endless purse, with one chip on each field, ever ruins the bank.",
    key=(_FIELDS, _BANK),
    values=(
        Column("probability", "float64", "The true chance.", exact=True),
        Column("root_bound", "float64", "The book's bound: `root` to the power of the units."),
    ),
)
RESERVES = Table(
    "reserves",
    "What the bank needs against an endless purse. Null on a fair wheel, where nothing is enough.",
    key=(_FIELDS, Column("risk", "string", "The chance of ruin accepted, such as `1/100`.")),
    values=(
        Column("reserve", "int32", "The fewest whole units that keep ruin below it.", "chips"),
        Column("reserve_by_root", "float64", "Where the book's bound equals it.", "chips"),
    ),
)
DUELS = Table(
    "duels",
    "Play with one chip on each field until one side has nothing left.",
    key=(_FIELDS, Column("player", "int32", "What the player has.", "chips"), _BANK),
    values=(
        Column("bank_ruin", "float64", "The chance that it is the bank.", exact=True),
        Column("player_ruin", "float64", "The chance that it is the player.", exact=True),
    ),
)
GOALS = Table(
    "goals",
    "The chance of reaching a goal before the purse runs out, under the table limit.",
    key=(
        _FIELDS,
        Column("strategy", "string", "`flat`, `martingale` or `bold`."),
        Column("goal", "int32", "The purse to reach.", "chips"),
        Column("start", "int32", "The purse at the start.", "chips"),
    ),
    values=(Column("probability", "float64", "The chance of reaching it.", exact=True),),
)
STREAKS = Table(
    "streaks",
    "A martingale's run of losses, doubling from the smallest stake.",
    key=(_FIELDS, Column("losses", "int32", "The spins lost in a row.")),
    values=(
        Column("probability", "float64", "The chance of that.", exact=True),
        Column("stake", "int32", "The last stake.", "chips"),
        Column("lost", "int32", "All the stakes together.", "chips"),
        Column("within_limit", "bool", "Whether the table allows the last stake."),
    ),
)
