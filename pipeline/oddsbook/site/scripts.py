"""The site's js/ folder. It has the package's own tree, so that relative imports work in both."""

from collections.abc import Iterable
from pathlib import Path

from oddsbook.game import Game
from oddsbook.paths import PACKAGE


def script_files(games: Iterable[Game]) -> dict[str, Path]:
    """By their paths in the site."""
    folders = {"js/site/js": PACKAGE / "site/js"}
    folders |= {
        _folder(game): game.page.scripts for game in games if game.page and game.page.scripts
    }
    return {"js/package.json": PACKAGE / "package.json"} | {
        f"{place}/{file.relative_to(folder).as_posix()}": file
        for place, folder in folders.items()
        for file in sorted(folder.rglob("*"))
        if file.name.endswith((".js", ".d.ts")) and not file.name.startswith(".")
    }


def main_script(game: Game) -> str | None:
    """The path in the site of the module that the game's page runs."""
    scripts = game.page and game.page.scripts
    return (
        f"{_folder(game)}/page/main.js" if scripts and (scripts / "page/main.js").exists() else None
    )


def _folder(game: Game) -> str:
    return f"js/games/{game.name}/js"
