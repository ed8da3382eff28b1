"""Optimal stopping: describe a finite game, and `solve` says when to stop, exactly."""

from oddsbook_solvers.stopping.game import Game
from oddsbook_solvers.stopping.rules import best_goal, far_sighted_value, goal_value, myopic_value
from oddsbook_solvers.stopping.snell import Solution, solve

__all__ = [
    "Game",
    "Solution",
    "best_goal",
    "far_sighted_value",
    "goal_value",
    "myopic_value",
    "solve",
]
