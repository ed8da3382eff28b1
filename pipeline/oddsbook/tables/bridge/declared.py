"""The bridge tables."""

from oddsbook.store import Column, Table

_HOLDING = (
    Column("north", "string", "North's cards from high to low out of AKQJT98765432; `-` if void."),
    Column("south", "string", "South's cards, likewise."),
)
_TOTAL = Column("total", "int32", "All the ways to deal the defenders' hands.", "deals")
_FIRST_TRICK = (
    Column("lead_from", "string", "The hand that leads first, `N` or `S`; null with no chance."),
    Column("lead", "string", "The card led; null with no chance."),
    Column(
        "third_hand",
        "string",
        "The card to play when second hand follows with the defenders' lowest card; null with no "
        "chance, or when that hand or the defenders are void.",
    ),
)


def _chance(name: str, meaning: str) -> Column:
    return Column(name, "float64", meaning, repeats=True)


ODDS = Table(
    "odds",
    "The best chance of each number of tricks against best defence, for every holding.",
    key=(*_HOLDING, Column("tricks", "int32", "The goal: at least this many.", "tricks")),
    values=(
        Column("ways", "int32", "The deals on which the best line makes the goal.", "deals"),
        _TOTAL,
        _chance("probability", "`ways` / `total`."),
        *_FIRST_TRICK,
    ),
)
EXPECTED_TRICKS = Table(
    "expected_tricks",
    "The line that takes the most tricks on average against best defence, for every holding.",
    key=_HOLDING,
    values=(
        Column("trick_ways", "int32", "The line's tricks, summed over all the deals.", "tricks"),
        _TOTAL,
        Column("expected_tricks", "float64", "`trick_ways` / `total`.", "tricks", repeats=True),
        *_FIRST_TRICK,
    ),
)
LINES = Table(
    "lines",
    "Whole lines of play, for the holdings listed in the config.",
    key=(*_HOLDING, Column("goal", "string", "A number of tricks, or `mean` for the most.")),
    values=(
        Column("holding", "string", "The holding as the config writes it, such as `AKTxx/xxx`."),
        Column("value", "float64", "The chance of the goal; for `mean`, the mean tricks."),
        Column("text", "string", "The line in words."),
        Column("plan", "string", "The line as a tree, in JSON."),
        Column("layouts", "string", "JSON: each layout's `west`, `east`, `ways` and `tricks`."),
        Column("leads", "string", "JSON: each first lead's `lead_from`, `lead` and best `ways`."),
    ),
)
SPLITS = Table(
    "splits",
    "How the defenders' cards in a suit divide, for all vacant places.",
    key=(
        Column("west_vacant", "int32", "West's cards that are not known.", "cards"),
        Column("east_vacant", "int32", "East's cards that are not known.", "cards"),
        Column("missing", "int32", "The defenders' cards in the suit.", "cards"),
        Column("west_cards", "int32", "How many of them West holds.", "cards"),
    ),
    values=(
        Column("ways", "int32", "The deals with this split.", "deals"),
        _TOTAL,
        Column("probability", "float64", "`ways` / `total`.", exact=True, repeats=True),
        _chance("either_way", "The chance of this split or its reverse: 3-2 or 2-3."),
        Column("layouts", "int32", "The ways to choose which of the cards West holds."),
        _chance("layout_probability", "The chance of each one of those layouts."),
    ),
)
