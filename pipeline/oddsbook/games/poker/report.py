"""Poker: how often each hand is dealt."""

from operator import itemgetter
from typing import Any

from oddsbook.report.entry import Entry, grouped


def context(entries: list[Entry]) -> dict[str, Any]:
    return {"decks": list(map(_deck, entries))}


def _deck(entry: Entry) -> dict[str, Any]:
    hands = sorted(entry.rows("hands", ace_low=True), key=itemgetter("cards", "rank"))
    return {"rules": entry.rules, "deals": grouped(hands, "cards")}
