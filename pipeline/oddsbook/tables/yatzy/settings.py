"""A ruleset in config.yaml: a preset, and whatever the house does differently."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from oddsbook.config import Named, Section, Whole, choice, one_of, plain
from oddsbook_solvers.yatzy.presets import PRESETS
from oddsbook_solvers.yatzy.rules import MAX_BOXES, Box, Counts, Joker, Rules
from oddsbook_solvers.yatzy.states import count_states

MAX_STATES = 120_000_000
MAX_ROLLS = 10


def _patterns(given: Any) -> list[tuple[int, ...]]:
    patterns = [str(each) for each in given] if isinstance(given, list) else [str(given)]
    for pattern in patterns:
        if not re.fullmatch(r"\d(\s*\+\s*\d){0,5}", pattern):
            raise ValueError(f"'{pattern:.40}' is not a pattern; write 3, 2+2, or a list [2+2, 4]")
    return [tuple(map(int, pattern.split("+"))) for pattern in patterns]


class Scoring(Section):
    """Changes to a `Box`."""

    alike: Annotated[tuple[tuple[int, ...], ...], BeforeValidator(_patterns)] | None = None
    straight: Whole | None = None
    straight_from: Whole | None = None
    points: Whole | None = None
    counts: Annotated[str, one_of(get_args(Counts))] | None = None


BoxName = Annotated[str, AfterValidator(plain)]


class Ruleset(Section):
    base: Annotated[str, one_of(PRESETS)]
    dice: Whole | None = None
    rolls: Annotated[Whole, Field(le=MAX_ROLLS)] | None = None
    bonus: Whole | None = None
    bonus_threshold: Whole | None = None
    forced_order: bool | None = None
    joker: Annotated[str, one_of(get_args(Joker))] | None = None
    yahtzee_bonus: Whole | None = None
    boxes: Annotated[tuple[BoxName, ...], Field(max_length=MAX_BOXES)] | None = None
    scoring: Named[Scoring] = Field(default_factory=dict)

    @cached_property
    def rules(self) -> Rules:
        changes = self.model_dump(exclude={"base", "boxes", "scoring"}, exclude_none=True)
        return replace(PRESETS[self.base], boxes=self._boxes(), **changes)

    @cached_property
    def states(self) -> int:
        return count_states(self.rules)

    def _boxes(self) -> tuple[Box, ...]:
        base = PRESETS[self.base]
        presets = (*reversed(PRESETS.values()), base)
        known = {box.name: box for preset in presets for box in preset.boxes}
        names = self.boxes if self.boxes is not None else [box.name for box in base.boxes]
        for name, scoring in self.scoring.items():
            name = choice(name, names, "box under scoring,")
            changes = scoring.model_dump(exclude_none=True)
            known[name] = replace(known.get(name, Box(name)), **changes)
        return tuple(known[choice(name, known, "box")] for name in names)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.states > MAX_STATES:
            raise ValueError(
                f"these rules have {self.states:,} states, past the limit of {MAX_STATES:,}; "
                "each box fewer halves that"
            )
        return self
