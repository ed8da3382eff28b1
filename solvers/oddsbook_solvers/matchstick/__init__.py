"""The matchstick game: each throw's count is multiplied by a multiplier not yet used."""

from oddsbook_solvers.matchstick.book import improved_strategy, intuitive_strategy
from oddsbook_solvers.matchstick.game import Matchstick
from oddsbook_solvers.matchstick.optimal import optimal_strategy
from oddsbook_solvers.matchstick.scores import distribution, score

__all__ = [
    "Matchstick",
    "distribution",
    "improved_strategy",
    "intuitive_strategy",
    "optimal_strategy",
    "score",
]
