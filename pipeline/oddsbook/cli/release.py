"""`oddsbook verify` and `oddsbook diff`."""

from pathlib import Path
from typing import Annotated

import typer

from oddsbook.errors import BuildError
from oddsbook.store.folder import Folder


def verify(
    directory: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]", help="A release, or a folder of tables. Default: data/tables."
        ),
    ] = None,
    defaults: Annotated[
        bool, typer.Option("--defaults", help="Also compare with the default build's hashes.")
    ] = False,
) -> None:
    """Check a folder against its hashes, and name each missing, changed or extra file."""
    from oddsbook.publish import verify as check

    folder = Folder(directory)
    faults, is_release = [], directory and check.is_release(directory)
    cure = "Delete what is changed or extra; 'oddsbook build' then makes what is missing."
    if directory and is_release:
        faults = list(check.release_faults(directory))
        cure = "Delete what is extra. For the rest, download it again or 'oddsbook build publish'."
    if not faults and (defaults or not is_release):
        faults = list(check.table_faults(folder))
    if not faults and defaults:
        faults = list(check.default_faults(folder))
        cure = "'oddsbook diff' compares these tables with a release."
    if faults:
        print("\n".join(faults))
        raise BuildError(f"Verification failed. {cure}")
    same = ", and are the default build's" if defaults else ""
    print(f"All {len(folder.current())} tables in {directory or folder.path} are intact{same}.")


def diff(
    old: Annotated[Path, typer.Argument(help="A release, or a folder of tables.")],
    new: Annotated[Path, typer.Argument(help="Likewise.")],
) -> None:
    """Say what changed between two builds, as Markdown for release notes."""
    from oddsbook.publish.diff import changes

    for line in changes(Folder(old), Folder(new)):
        print(line)
