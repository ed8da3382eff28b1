"""A *plan* is a line with every branch spelled out. docs/bridge-lines.md gives its JSON form."""

from typing import Literal, TypedDict

Next = int | Literal["made", "out_of_reach", "done"]  # the next trick's number, or how play ends


class Outcome(TypedDict):
    fourth: str
    next: Next


class Answer(TypedDict):
    second: str
    third: str
    outcomes: list[Outcome]


class Trick(TypedDict):
    lead_from: str
    lead: str
    answers: list[Answer]


class Plan(TypedDict):
    """A line with every branch spelled out. Play begins at `tricks[start]`."""

    north: str
    south: str
    goal: int | Literal["mean"]
    start: Next
    tricks: list[Trick]
