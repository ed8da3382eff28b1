"""Optimal stopping: describe a finite game, and `solve` says when to stop, exactly."""

from oddsbook_solvers.stopping.game import Game
from oddsbook_solvers.stopping.snell import Solution, solve

__all__ = ["Game", "Solution", "solve"]
