"""The publish section of config.yaml: what a release says about itself."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from oddsbook.config.section import Section


def _one_line(text: str) -> str:
    if not 0 < len(words := " ".join(text.split())) <= 200:
        raise ValueError("give from 1 to 200 characters")
    return words


def _identifier(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]{0,63}", text):
        raise ValueError(f"'{text:.40}' is not an SPDX identifier; write it like CC-BY-4.0")
    return text


Line = Annotated[str, AfterValidator(_one_line)]


class Publishing(Section):
    title: Line = "oddsbook: games solved exactly"
    version: Line = "1.0.0"
    creators: Annotated[tuple[Line, ...], Field(min_length=1, max_length=200)] = (
        "The oddsbook contributors",
    )
    license: Annotated[str, AfterValidator(_identifier)] = "CC0-1.0"
