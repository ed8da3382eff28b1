"""The bridge section of config.yaml."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from oddsbook.config import Section, Whole
from oddsbook_solvers.bridge.cards import FULL_SUIT, Holding, Vacant
from oddsbook_solvers.bridge.notation import read_holding, read_vacant


class Settings(Section):
    cards: Annotated[Whole, Field(ge=1, le=FULL_SUIT)] = FULL_SUIT
    shards: Annotated[Whole, Field(ge=1, le=64)] = 2
    vacant: Annotated[
        tuple[Annotated[Vacant, BeforeValidator(read_vacant)], ...], Field(max_length=196)
    ] = ()
    lines: Annotated[tuple[str, ...], Field(max_length=1000)] = ()

    @cached_property
    def holdings(self) -> dict[Holding, str]:
        """The holdings that get whole lines, each as it was written."""
        holdings = {}
        for number, text in enumerate(self.lines, start=1):
            try:
                holdings[holding := read_holding(text, cards=self.cards)] = text
                if not holding.longer_hand:
                    raise ValueError("declarer has no cards")
            except ValueError as error:
                raise ValueError(f"lines, item {number}: {error}") from None
        return holdings

    @model_validator(mode="after")
    def _readable(self) -> Self:
        _ = self.holdings
        return self
