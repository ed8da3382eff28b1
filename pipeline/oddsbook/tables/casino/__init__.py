"""Roulette: one job for each wheel."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from oddsbook.config import Named
from oddsbook.tables.casino import declared
from oddsbook.tables.casino.settings import Wheel
from oddsbook.tables.job import Job, Needs, Rows, fill_each, table_job
from oddsbook_solvers.casino import ruin
from oddsbook_solvers.casino.bet import Bet
from oddsbook_solvers.casino.strategies import STRATEGIES, chances_of_goal

Settings = Named[Wheel]

_LONGEST_STREAK = 20


def _bets(wheel: Wheel) -> Rows:
    for fields in range(1, wheel.numbers):
        bet = Bet(wheel.pockets, wheel.numbers, fields)
        yield fields, bet.chance, bet.wins * bet.unit, bet.mean_gain, bet.unit, ruin.root(bet)


def _ruin(wheel: Wheel) -> Rows:
    for bet in wheel.bets:
        root = ruin.root(bet)
        true = list(islice(ruin.bank_ruin(bet), bet.units(wheel.largest_bank)))
        for chips in range(1, wheel.largest_bank + 1):
            units = bet.units(chips)
            yield bet.fields, chips, true[units - 1], ruin.root_bound(root, units)


def _reserves(wheel: Wheel) -> Rows:
    for bet in wheel.bets:
        for risk, reserve in zip(wheel.risks, ruin.reserves(bet, *wheel.risks), strict=True):
            yield bet.fields, str(risk), reserve, ruin.reserve_by_root(bet, risk)


def _duels(wheel: Wheel) -> Rows:
    for bet, player, bank in product(wheel.bets, wheel.players, wheel.banks):
        bank_ruin = ruin.duel(bet, player, bank)
        yield bet.fields, player, bank, bank_ruin, 1 - bank_ruin


def _goals(wheel: Wheel) -> Rows:
    for bet, strategy, goal in product(wheel.bets, STRATEGIES, wheel.goals):
        chances = chances_of_goal(strategy, bet, goal, wheel.table_limit)
        yield from ((bet.fields, strategy, goal, start, chances[start]) for start in range(1, goal))


def _streaks(wheel: Wheel) -> Rows:
    for bet, losses in product(wheel.bets, range(1, _LONGEST_STREAK + 1)):
        stake = bet.loses << losses - 1
        chance, lost = (1 - bet.chance) ** losses, 2 * stake - bet.loses
        yield bet.fields, losses, chance, stake, lost, stake <= wheel.table_limit


_TABLES = {
    declared.BETS: _bets,
    declared.RUIN: _ruin,
    declared.RESERVES: _reserves,
    declared.DUELS: _duels,
    declared.GOALS: _goals,
    declared.STREAKS: _streaks,
}


def jobs(settings: Settings) -> Iterator[Job]:
    for name, wheel in settings.items():
        fill, needs = partial(fill_each, _TABLES, wheel), Needs(memory_mb=1000, minutes=5)
        yield table_job(f"casino/{name}", list(_TABLES), wheel.parameters(), fill, needs=needs)
