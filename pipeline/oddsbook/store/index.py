"""The list of tables that a folder's config asks for, which tells them from leftovers."""

import json
from collections.abc import Iterable
from pathlib import Path

from oddsbook.store.files import write_text

INDEX = "index.json"


def write_index(folder: Path, names: Iterable[str]) -> None:
    write_text(folder / INDEX, json.dumps({"tables": sorted(names)}, indent=1) + "\n")
