"""The list of a site's files. Any other file in its folder is the user's, such as a CNAME."""

import hashlib
import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from oddsbook.store.files import write_text

LISTING = "files.json"


def data_folder(game: str, site: Path) -> Path:
    return site / "data" / game


def site_files(site: Path) -> list[str]:
    """Those that the last build put there, by their paths in the site."""
    with suppress(OSError, ValueError, TypeError):
        paths = map(Path, json.loads((site / LISTING).read_bytes()))
        return [each.as_posix() for each in paths if not each.anchor and ".." not in each.parts]
    return []


def write_note(note: Path, files: Iterable[Path]) -> None:
    """It stands for these files. Snakemake heeds a small input only if its content changes."""
    hashes = (
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.as_posix()}\n" for file in files
    )
    write_text(note, "".join(hashes))


def data_files(game: str, site: Path) -> list[Path]:
    return sorted(file for file in data_folder(game, site).rglob("*") if file.is_file())


def keep_only(names: Collection[str], site: Path) -> None:
    """List these, and delete what else an earlier build wrote."""
    listed = {*names, LISTING}
    for stale in set(site_files(site)) - listed:
        (site / stale).unlink(missing_ok=True)
        with suppress(OSError):  # It ends at the first folder that is not empty.
            for folder in Path(stale).parents[:-1]:
                (site / folder).rmdir()
    write_text(site / LISTING, json.dumps(sorted(listed), indent=1) + "\n")
