"""The matchstick game: each throw's count is multiplied by a multiplier not yet used."""

from oddsbook_solvers.matchstick.game import Matchstick, Strategy
from oddsbook_solvers.matchstick.optimal import optimal_strategy, thresholds

__all__ = ["Matchstick", "Strategy", "optimal_strategy", "thresholds"]
