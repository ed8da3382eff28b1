"""The compact files that a game's scripts read."""

import shutil
from pathlib import Path

from oddsbook.errors import InputError
from oddsbook.game import Game, JobContext, load
from oddsbook.paths import SITE, TABLES, site_data_note
from oddsbook.report.entry import Entry, entries
from oddsbook.site.listing import data_files, data_folder, write_note
from oddsbook.store.folder import Folder


def write_site_data(game: Game, tables: list[str], job: JobContext) -> None:
    write_data(game, entries(Folder(TABLES), tables, game.name), SITE)
    write_note(site_data_note(game.name), data_files(game.name, SITE))


def write_data(game: Game, built: list[Entry], site: Path) -> None:
    if not (game.page and game.page.data):
        return
    folder = data_folder(game.name, site).absolute()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, content in load(game.page.data)(built):
        file = folder / name
        if ".." in Path(name).parts or folder not in file.parents:
            raise InputError(f"The page of {game.name} must keep '{name}' inside its own folder.")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
