"""The bridge section of config.yaml."""

import re
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from oddsbook.config import Section, Whole
from oddsbook_solvers.bridge.cards import FULL_HAND, FULL_SUIT, Holding, Vacant
from oddsbook_solvers.bridge.notation import read_holding


def read_vacant(given: Any) -> Vacant:
    """West's and East's vacant places, from `7,13`, `7/13` or a list of the two."""
    places = re.split(
        r"[\s,;/_-]+",
        " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip(),
    )
    if len(places) != 2 or not all(
        re.fullmatch("[0-9]{1,2}", n) and int(n) <= FULL_HAND for n in places
    ):
        raise ValueError(
            f"write West's and East's vacant places, each from 0 to {FULL_HAND}, like 7/13"
        )
    return Vacant(*map(int, places))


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
