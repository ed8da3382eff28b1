"""Poker: one job for each deck, with all the numbers of cards dealt."""

from collections.abc import Iterator
from itertools import product

from oddsbook.game import Filled, Job, JobContext, TableRows, table_job
from oddsbook.games.poker.settings import Settings
from oddsbook.games.poker.tables import HANDS
from oddsbook.store.odds import odds
from oddsbook_solvers.poker import count_hands


def _hands(deck: Settings) -> TableRows:
    for cards, ace_low in product(deck.cards, (False, True)):
        counts = count_hands(
            cards, ace_low, deck.ranks, deck.suits, deck.jokers, deck.flush_beats_full_house
        )
        for rank, (hand, ways) in enumerate(counts.items(), start=1):
            yield cards, ace_low, hand, rank, *odds(ways, sum(counts.values()))


def fill(deck: Settings, job: JobContext) -> Filled:
    yield HANDS, HANDS.rows(_hands(deck))


def jobs(settings: Settings) -> Iterator[Job]:
    folders = {"poker": settings.jokers} | {f"poker/jokers_{n}": n for n in settings.with_jokers}
    for folder, jokers in folders.items():
        deck = settings.model_copy(update={"jokers": jokers, "with_jokers": ()})
        yield table_job(folder, [HANDS], fill, deck)
