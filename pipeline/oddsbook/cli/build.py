"""`oddsbook init` and `oddsbook build`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from oddsbook.catalog import Catalog
from oddsbook.errors import InputError, suggest
from oddsbook.paths import CONFIG, DEFAULT_CONFIG, FULL_CONFIG


def init(
    games: Annotated[
        list[str] | None, typer.Argument(help="The games to include. Default: all.")
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="The full edition, which is a long build.")
    ] = False,
) -> None:
    """Write a commented config.yaml to edit. Never overwrites one."""
    if full and games:
        raise InputError("The full edition has every game. Leave out --full, or the games.")
    text = FULL_CONFIG.read_text(encoding="utf-8") if full else _default_config(games or [])
    try:
        with CONFIG.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{CONFIG} exists already. Edit it, or move it away first.") from None
    print(f"Wrote {CONFIG}. Edit it, then run 'oddsbook build'.")


def _default_config(games: list[str]) -> str:
    """Its text, cut down to these games if any are named."""
    installed, wanted = Catalog(), [game.lower() for game in games]
    for game in wanted:
        if game not in installed:
            raise InputError(f"Unknown game '{game}'; {suggest(game, installed)}")
    # The default config has one paragraph per section.
    paragraphs = {
        next(iter(re.findall(r"^(\w+):", text, re.MULTILINE)), text): text
        for text in DEFAULT_CONFIG.read_text(encoding="utf-8").strip().split("\n\n")
    }
    kept = [
        text
        for key, text in paragraphs.items()
        if not wanted or key in wanted or key not in installed
    ]
    kept += [f"{game}:" for game in dict.fromkeys(wanted) if game not in paragraphs]
    return "\n\n".join(kept) + "\n"


def build(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TARGET]...",
            help="all (default), a game, a table, validate, report, site or publish.",
        ),
    ] = None,
    directory: Annotated[
        Path, typer.Option("--directory", "-d", help="Where data/ goes.", file_okay=False)
    ] = Path(),
    configfile: Annotated[
        list[Path] | None, typer.Option(help="Default: config.yaml there, else the packaged one.")
    ] = None,
    profile: Annotated[
        list[str] | None, typer.Option(help="A Snakemake profile, or slurm for the packaged one.")
    ] = None,
) -> None:
    """Build and validate the tables, and write the report and the site.

    Other flags go to Snakemake, such as --cores 4, --dry-run and --config KEY=VALUE.
    """
    from oddsbook.workflow.launch import launch

    launch(arguments or [], directory, configfile or [], profile or [])
