"""Per game: its settings, each table's declaration, and the jobs that fill the tables.

A game is a module here with a type `Settings` and a function `jobs(settings)`, and a module of the
same name among the solvers. Both stay light until a job runs: no numba, no Arrow.
"""

GAMES = ("yatzy", "bridge", "stopping", "matchstick", "lotto", "poker", "casino")
