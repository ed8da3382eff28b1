"""Spell out every branch of a sketch, for `plan` to write.

A trick is a list of pairs, each of second hand's plays and the answer, and last its lead. An answer
has third hand's card, and a list of pairs: fourth hand's plays, and the next trick or the end.
Tricks that play alike to the end are the same list.
"""

from oddsbook_solvers.bridge.cards import SHOW_OUT
from oddsbook_solvers.bridge.lines.arena import (
    Arena,
    List,
    cache_named,
    each,
    list_of,
    look_up,
    push,
    push_all,
    seal,
)
from oddsbook_solvers.bridge.lines.branches import branches, each_branch, seconds
from oddsbook_solvers.bridge.lines.plays import lead_card, third_card
from oddsbook_solvers.bridge.lines.situation import THE_MOST, Situation, situation_at
from oddsbook_solvers.bridge.lines.sketch import Sketch, play_in, sketch_after
from oddsbook_solvers.jit import step

MADE, OUT_OF_REACH, DONE = -1, -2, -3  # how play ends

_TRICKS = cache_named("spelled tricks")


@step
def spell_out(arena: Arena, sketch: Sketch, now: Situation) -> List:
    entry = look_up(arena, _TRICKS, (sketch, now.number, 0, 0))
    if not entry.is_new:
        return entry.value
    play, answers = play_in(arena, sketch, now), arena.top
    lead = lead_card(play, now)
    for second in each(arena, seconds(arena, now, lead)):
        third, outcomes = third_card(arena, play, now, second), arena.top
        for branch in each_branch(arena, branches(arena, now, lead, second, third)):
            after = situation_at(arena, branch.after)
            if branch.is_last:
                later = (
                    DONE
                    if after.wanted == THE_MOST
                    else MADE
                    if after.wanted <= 0
                    else OUT_OF_REACH
                )
            else:
                later = spell_out(arena, sketch_after(arena, sketch, branch), after)
            _merge(arena, outcomes, branch.fourth, later)
        _merge(arena, answers, second, list_of(arena, (third, seal(arena, outcomes))))
    push(arena, lead)
    entry.value = seal(arena, answers)
    return entry.value


@step
def _merge(arena: Arena, start: int, play: int, then: int) -> None:
    """Add a pair. A defender's cards with the same sequel go together, but a show-out is apart."""
    for at in range(start, arena.top, 2):
        if arena.stack[at + 1] == then and not (play | arena.stack[at]) & SHOW_OUT:
            arena.stack[at] |= play
            return
    push_all(arena, (play, then))
