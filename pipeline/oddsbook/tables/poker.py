"""The settings and the table of poker hands."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from oddsbook.config import DISTINCT, Section, Whole
from oddsbook.store import Column, Table
from oddsbook.tables.job import Filled, Job, Shift, table_job
from oddsbook.tables.odds import ODDS_COLUMNS, odds
from oddsbook_solvers.poker import HAND_SIZE, count_hands

HANDS = Table(
    "hands",
    "How often each poker hand is the best five of the cards dealt.",
    key=(
        Column("cards", "int32", "The cards dealt."),
        Column("ace_low", "bool", "Whether A-2-3-4-5 is a straight."),
        Column("hand", "string", "The hand. A royal flush does not count as a straight flush."),
    ),
    values=(Column("rank", "int32", "The hand's place, 1 being the best."), *ODDS_COLUMNS),
)


class Settings(Section):
    ranks: Annotated[Whole, Field(ge=HAND_SIZE, le=13)] = 13
    suits: Annotated[Whole, Field(ge=1, le=4)] = 4
    cards: Annotated[
        tuple[Annotated[Whole, Field(ge=HAND_SIZE, le=8)], ...], Field(min_length=1), DISTINCT
    ] = (5, 7)

    @model_validator(mode="after")
    def _enough_cards(self) -> Self:
        if max(self.cards) > self.ranks * self.suits:
            raise ValueError(f"the deck has only {self.ranks * self.suits} cards; deal fewer")
        return self

    def fill(self, shift: Shift) -> Filled:
        rows: list[tuple[Any, ...]] = []
        for cards, ace_low in product(self.cards, (False, True)):
            counts = count_hands(cards, ace_low, self.ranks, self.suits)
            for rank, (hand, ways) in enumerate(counts.items(), start=1):
                rows.append((cards, ace_low, hand, rank, *odds(ways, sum(counts.values()))))
        yield HANDS, HANDS.rows(rows)


def jobs(settings: Settings) -> Iterator[Job]:
    yield table_job("poker", [HANDS], settings.parameters(), settings.fill)
