"""Tables that stay open from one question to the next, until their files change."""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any, TypeVar, cast

from oddsbook.current import CurrentFolder
from oddsbook.paths import CONFIG, WANTED
from oddsbook.store.folder import INDEX

_MOST_KEPT = 400  # Each may be an open file, of which a process may often have only 1,024.

Kept = TypeVar("Kept")


class KeptFolder(CurrentFolder):
    """For one game. Once `is_stale`, throw it away."""

    def __init__(self, given: str | None, game: str) -> None:
        super().__init__(given)
        self._kept: dict[Hashable, Any] = {}
        root = self.root or self.path
        files = [self.path / INDEX, root / WANTED, root / CONFIG, self.config_file()]
        self._files, self._tables = {str(file) for file in files if file}, str(self.path / game)
        self._stamps = self._stamped()

    def is_stale(self) -> bool:
        return self._stamps != self._stamped() or len(self._kept) > _MOST_KEPT

    def kept(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        if key not in self._kept:
            self._kept[key] = make()
        return cast(Kept, self._kept[key])

    def _stamped(self) -> dict[str, tuple[int, int, int]]:
        stamps = {}
        for file in (*self._files, *_files_under(self._tables)):
            with suppress(OSError):
                status = os.stat(file)  # noqa: PTH116 (a Path for each would double the time)
                stamps[file] = status.st_ino, status.st_size, status.st_ctime_ns
        return stamps


def _files_under(folder: str) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            yield from _files_under(entry.path) if entry.is_dir() else [entry.path]
