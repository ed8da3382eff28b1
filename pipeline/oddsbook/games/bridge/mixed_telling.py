"""The answer to `--mixed`, in a player's words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from oddsbook.terminal import percent

if TYPE_CHECKING:
    from oddsbook_solvers.bridge.mixed.advice import Advice, Frequency, Play, Turn

_HANDS = {"N": "North", "E": "East", "S": "South", "W": "West"}
_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "ten", "x": "low", "-": "out"}
_NAMES |= zip(
    "98765432", ("nine", "eight", "seven", "six", "five", "four", "three", "two"), strict=True
)


def tell_mixed(advice: "Advice", with_every_lead: bool) -> Iterator[str]:
    if not advice.first_lead:
        yield "\nNo line makes it, mixed or not."
        return
    lead = f"{_card(advice.first_lead.card)} from {_HANDS[advice.first_lead.hand]}"
    if advice.gain:
        chance, points = percent(advice.probability), 100 * advice.gain
        yield f"\nA mixed line makes it {chance} of the time, a gain of {points:.2f} points."
        yield f"Lead {lead}, and choose at random here:"
        for turn in advice.declarer:
            verb = "play" if len(turn.after) % 4 else "lead"
            yield f"- After {_so_far(turn.after)}: {verb} {_how_often(turn.plays, verb == 'lead')}."
    else:
        yield "\nMixing gains nothing: no line does better, even with a coin."
    main = [turn for turn in advice.defenders if turn.after[0] == advice.first_lead]
    others = advice.defenders[len(main) :]
    if main:
        yield f"\nAgainst {lead}, the defenders hold declarer to that like this:"
        yield from _defence(main)
    else:
        yield f"\nAgainst {lead}, the defenders need no falsecard to give declarer a guess."
    if others and with_every_lead:
        yield "\nAgainst other first leads:"
        yield from _defence(others)
    elif others:
        yield "Add --all for the defence to other first leads."


def _defence(turns: Iterable["Turn"]) -> Iterator[str]:
    holdings = defaultdict(list)
    for turn in turns:
        holdings[turn.after, turn.plays].append("-".join(turn.holding or ()))
    for (after, (*others, plain)), alike in holdings.items():
        plays = _how_often(others) + (", and else " if plain.frequency else ", not ")
        who = f"{_HANDS[plain.hand]} with {' or '.join(alike)}"
        yield f"- After {_so_far(after)}: {who} plays {plays}{_card(plain.card)}."


def _so_far(plays: Sequence["Play"]) -> str:
    """Like `the ace from North, low, two, ten; then the three from North`."""
    tricks = (plays[start : start + 4] for start in range(0, len(plays), 4))
    return "; then ".join(
        ", ".join(
            [f"{_card(lead.card)} from {_HANDS[lead.hand]}", *(_name(at.card) for at in rest)]
        )
        for lead, *rest in tricks
    )


def _how_often(plays: Sequence["Frequency"], with_hands: bool = False) -> str:
    cards = [_card(at.card) + f" from {_HANDS[at.hand]}" * with_hands for at in plays]
    if plays[0].frequency == 1:
        return cards[0]
    first, *rest = (
        f"{card} {100 * at.frequency:.3g}%" for card, at in zip(cards, plays, strict=True)
    )
    return " and ".join([f"{first} of the time", *rest])


def _card(card: str) -> str:
    return _name(card) if card == "x" else f"the {_name(card)}"


def _name(card: str) -> str:
    return " or ".join(_NAMES[each] for each in card.split("/"))
