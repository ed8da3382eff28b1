"""The bridge section of config.yaml."""

from typing import Annotated

from pydantic import Field

from oddsbook.config import Section, Whole
from oddsbook_solvers.bridge.cards import FULL_SUIT


class Settings(Section):
    cards: Annotated[Whole, Field(ge=1, le=FULL_SUIT)] = FULL_SUIT
    shards: Annotated[Whole, Field(ge=1, le=64)] = 4
