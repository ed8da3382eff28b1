"""A folder of tables, ready for questions."""

import os
from typing import TYPE_CHECKING

from oddsbook.lookup.bridge import Combination
from oddsbook.lookup.matchstick import Matchstick
from oddsbook.lookup.yatzy import Yatzy
from oddsbook.store.about import About
from oddsbook.store.folder import Folder

if TYPE_CHECKING:
    import polars as pl


class Book:
    """What `oddsbook.open` returns. A table is opened when it is first asked for."""

    def __init__(self, directory: str | os.PathLike[str] | None = None) -> None:
        self._folder = Folder(directory)
        self._rulesets: dict[str | None, Yatzy] = {}

    def tables(self) -> list[str]:
        """The names of the tables, less any left over from an earlier config."""
        return self._folder.current()

    def table(self, name: str) -> "pl.LazyFrame":
        return self._folder.open(name).scan()

    def about(self, name: str) -> About:
        """The table's description, parameters, columns, rows and content hash."""
        return self._folder.open(name).about

    def yatzy(self, name: str | None = None) -> Yatzy:
        """A ruleset. The default is `yatzy`, or the only one there is."""
        if name not in self._rulesets:
            folder = self._entry("yatzy", name, "yatzy")
            self._rulesets[name] = Yatzy(self._folder.open(f"{folder}/states"))
        return self._rulesets[name]

    def matchstick(self, name: str | None = None) -> Matchstick:
        """A matchstick game. The default is `classic`, or the only one there is."""
        folder = self._entry("matchstick", name, "classic")
        return Matchstick(self._folder.open(f"{folder}/thresholds"))

    def bridge(
        self,
        north: str,
        south: str | None = None,
        *,
        vacant: tuple[int, int] | str = (13, 13),
        honours: str = "en",
    ) -> Combination:
        """A suit combination, as players type it. It is solved on the spot if no table has it."""
        return Combination.find(self._folder, north, south, vacant, honours)

    def _entry(self, game: str, name: str | None, usual: str) -> str:
        if name is None:
            built = {each.split("/")[1] for each in self.tables() if each.startswith(f"{game}/")}
            name = built.pop() if len(built) == 1 else usual
        return f"{game}/{name}"
