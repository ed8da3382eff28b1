"""Write what `spelling` has listed as the tricks of a plan."""

from collections.abc import Callable
from functools import cache

from oddsbook_solvers.bridge.cards import SHOW_OUT, VOID, hand_text
from oddsbook_solvers.bridge.lines.arena import List
from oddsbook_solvers.bridge.lines.plan import Answer, Next, Trick
from oddsbook_solvers.bridge.lines.spelling import DONE, MADE, OUT_OF_REACH


def written_tricks(
    read: Callable[[List], list[int]], first: List, south: int, cards: int
) -> list[Trick]:
    """Each trick is listed once, after all that can follow it. So the first comes last."""
    tricks: list[Trick] = []
    numbers: dict[List, Next] = {MADE: "made", OUT_OF_REACH: "out_of_reach", DONE: "done"}
    text = _texts(cards)

    def add(trick: List) -> Next:
        *pairs, lead = read(trick)
        answers = [answer(pairs[at], *read(pairs[at + 1])) for at in range(0, len(pairs), 2)]
        numbers[trick] = len(tricks)
        tricks.append(
            {"lead_from": "S" if lead & south else "N", "lead": text[lead], "answers": answers}
        )
        return numbers[trick]

    def answer(second: int, third: int, outcomes: List) -> Answer:
        pairs = iter(read(outcomes))
        return {
            "second": text[second],
            "third": text[third],
            "outcomes": [
                {"fourth": text[fourth], "next": numbers[then] if then in numbers else add(then)}
                for fourth, then in zip(pairs, pairs, strict=True)
            ],
        }

    add(first)
    return tricks


@cache
def _texts(cards: int) -> dict[int, str]:
    return {plays: hand_text(plays, cards) for plays in range(1 << cards)} | {SHOW_OUT: VOID}
