"""A folder of tables that notices when the config beside it has moved on.

A build records each table's rules, and a hash of its config file. While that file is unchanged,
the record is all that a lookup needs. Else it reads the game's section, which takes longer.
"""

import json
import warnings
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from oddsbook.errors import InputError, OddsbookWarning
from oddsbook.paths import CONFIG, MANIFEST, WANTED
from oddsbook.store.about import rules_hash
from oddsbook.store.folder import INDEX, Folder
from oddsbook_solvers.fingerprint import digest

if TYPE_CHECKING:
    from oddsbook.store.read import Stored

Kept = TypeVar("Kept")


class CurrentFolder(Folder):
    def kept(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """What is made from these files alone. A server keeps it for as long as they last."""
        return make()

    def open(self, name: str) -> "Stored":
        table = super().open(name)
        name = table.path.relative_to(self.path).with_suffix("").as_posix()
        (game, *_), entry = name.split("/"), name.rpartition("/")[0]
        rules = self._rules(game)
        if rules is None:
            return table
        if name not in rules:
            gone = name if any(each.startswith(f"{entry}/") for each in rules) else entry
            _warn(f"{gone} has left the config, and is from an earlier one.")
        elif rules[name] != rules_hash(table.about["parameters"]):
            fault, cure = f"{entry} is older than the config", f"'oddsbook build {game}'"
            if self.is_replaced(name, table.about):
                fault = f"{table.path} is not the table that was built"
                cure = f"Delete it; then {cure}"
            _warn(f"{fault}, and answers for other rules. {cure} brings it up to date.")
        return table

    def wanted(self, game: str) -> Collection[str]:
        rules = self._rules(game)
        return super().wanted(game) if rules is None else rules

    def config_file(self) -> Path | None:
        """The config at hand: a build's, a release's copy, or that in a folder with no tables."""
        files = [(self.root or self.path) / CONFIG, self.path.parent / CONFIG]
        if not (self.path.parent / MANIFEST).is_file():
            files.pop()
        if self.root:
            with suppress(OSError, ValueError, KeyError, TypeError):
                files.insert(
                    0, self.root / json.loads((self.root / WANTED).read_bytes())["config"][0]
                )
        return next(filter(Path.is_file, files), None)

    def _rules(self, game: str) -> Mapping[str, str] | None:
        """A hash of the rules of each table that is asked for; None where nothing says."""
        if not (root := self.root):
            return None
        rules = None
        with suppress(OSError, ValueError, KeyError):
            if (root / WANTED).exists():
                record = json.loads((root / WANTED).read_bytes())
                rules, (file, built_from) = record["rules"], record["config"] or ("", None)
                is_edited = file and digest((root / file).read_bytes()) != built_from
            else:
                file = CONFIG
                is_edited = (root / file).stat().st_mtime > (self.path / INDEX).stat().st_mtime
            if is_edited and (edited := _read_rules(root / file, game)) is not None:
                return edited
        return rules


def _read_rules(config: Path, game: str) -> Mapping[str, str] | None:
    from oddsbook.settings import rules_in

    try:
        with warnings.catch_warnings(action="ignore", category=OddsbookWarning):  # for the build
            return rules_in(config, game)
    except InputError as error:
        _warn(f"The config has changed since the build, and cannot be read. {error}")
        return None


def _warn(doubt: str) -> None:
    warnings.warn(doubt, OddsbookWarning, stacklevel=1)
