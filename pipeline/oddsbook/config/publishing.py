"""The publish section of config.yaml: what a release says about itself."""

import re
from contextlib import suppress
from typing import Annotated

from packaging.licenses import InvalidLicenseExpression, canonicalize_license_expression
from pydantic import AfterValidator, Field

from oddsbook.config.section import Section


def _one_line(text: str) -> str:
    if not 0 < len(words := " ".join(text.split())) <= 200:
        raise ValueError("give from 1 to 200 characters")
    return words


def _identifier(text: str) -> str:
    """In SPDX's own letter case, which readers of CITATION.cff insist on."""
    with suppress(InvalidLicenseExpression):
        if re.fullmatch(r"(?i)(?!LicenseRef)[\w.-]{1,64}", text):
            return canonicalize_license_expression(text)
    raise ValueError(f"'{text:.40}' is not an SPDX identifier; write it like CC0-1.0 or CC-BY-4.0")


Line = Annotated[str, AfterValidator(_one_line)]


class Publishing(Section):
    title: Line = "oddsbook: games solved exactly"
    version: Line = "1.0.0"
    creators: Annotated[tuple[Line, ...], Field(min_length=1, max_length=200)] = (
        "The oddsbook contributors",
    )
    license: Annotated[str, AfterValidator(_identifier)] = "CC0-1.0"
