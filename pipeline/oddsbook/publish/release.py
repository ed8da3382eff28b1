"""Write the release: a folder that is ready to upload."""

import json
import shutil
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from oddsbook.config.publishing import Publishing
from oddsbook.errors import BuildError, OddsbookWarning
from oddsbook.game import Game, JobContext
from oddsbook.paths import (
    CHECKSUMS,
    MANIFEST,
    PUBLISHED,
    RELEASE,
    REPORT,
    RESULTS,
    SITE,
    released_table,
    table_file,
)
from oddsbook.publish import descriptors
from oddsbook.publish.card import dataset_card
from oddsbook.publish.swap import replacing
from oddsbook.publish.verify import sha256
from oddsbook.site.listing import site_files
from oddsbook.store.about import About
from oddsbook.store.files import whole_file, write_text
from oddsbook.store.folder import write_index
from oddsbook.store.read import Stored
from oddsbook.store.text import MAX_CSV_ROWS, write_csv
from oddsbook.validate.results import checked_tables, judge, read_results
from oddsbook.validate.soundness import insist_validated


def write_release(
    games: list[Game],
    config: dict[str, Any],
    plugins: list[str],
    tables: list[str],
    package_version: str,
    job: JobContext,
) -> None:
    judge(RESULTS)
    if set(checked := checked_tables(RESULTS)) != set(tables):
        raise BuildError(f"{RESULTS} is for other tables. Delete it, and publish again.")
    insist_validated(checked)
    release = Publishing.model_validate(config["publish"])
    with replacing(RELEASE) as new:
        abouts = {name: _copy_table(name, new) for name in tables}
        write_index(new / "tables", tables)
        _copy(REPORT, new / "report/index.html")
        for name in site_files(SITE):
            _copy(SITE / name, new / "site" / name)
        _copy(RESULTS, new / "validation/results.parquet")
        _copy_as_csv(Stored(RESULTS), new / "validation/results.csv")
        texts = {
            "README.md": dataset_card(
                release, games, abouts, read_results(RESULTS), package_version
            ),
            "CITATION.cff": descriptors.citation(release),
            "config.yaml": descriptors.config_copy(config, plugins),
            "datapackage.json": descriptors.datapackage(release, abouts),
            MANIFEST: descriptors.manifest(release, abouts, package_version),
        }
        for name, text in texts.items():
            write_text(new / name, text)
        files = sorted(
            file.relative_to(new).as_posix() for file in new.rglob("*") if file.is_file()
        )
        write_text(new / CHECKSUMS, "".join(f"{sha256(new / f)}  {f}\n" for f in files))
        _warn_of_reused_version(RELEASE / MANIFEST, new / MANIFEST)
    write_text(PUBLISHED, "")


def _warn_of_reused_version(old: Path, new: Path) -> None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        was, now = (json.loads(manifest.read_bytes()) for manifest in (old, new))
        names = was["tables"] | now["tables"]
        changed = [name for name in names if was["tables"].get(name) != now["tables"].get(name)]
        if changed and was["version"] == now["version"]:
            warnings.warn(
                f"Other content has replaced version {now['version']} of the release, in "
                f"{len(changed):,} of its tables, such as {changed[0]}. If that version is "
                "public, raise publish.version and publish again.",
                OddsbookWarning,
                stacklevel=1,
            )


def _copy_table(name: str, release: Path) -> About:
    table = Stored(table_file(name))
    if table.is_altered():
        raise BuildError(f"{table.path} was altered. Delete it, and publish again.")
    _copy(table.path, release / released_table(name))
    if table.about["rows"] <= MAX_CSV_ROWS:
        _copy_as_csv(table, release / f"csv/{name}.csv")
    return table.about


def _copy(source: Path, target: Path) -> None:
    with whole_file(target) as partial:
        shutil.copyfile(source, partial)


def _copy_as_csv(table: Stored, target: Path) -> None:
    with whole_file(target) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, table.columns, table.batches())
