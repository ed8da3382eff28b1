"""`oddsbook init` and `oddsbook build`."""

from pathlib import Path
from typing import Annotated

import typer

from oddsbook.errors import InputError, suggest
from oddsbook.paths import CONFIG, DEFAULT_CONFIG
from oddsbook.tables import GAMES


def init(
    games: Annotated[
        list[str] | None, typer.Argument(help=f"Any of {', '.join(GAMES)}. Default: all.")
    ] = None,
) -> None:
    """Write a commented config.yaml to edit. Never overwrites one."""
    wanted = [game.lower() for game in games or GAMES]
    for game in wanted:
        if game not in GAMES:
            raise InputError(f"Unknown game '{game}'; {suggest(game, GAMES)}")
    left_out = tuple(f"\n{game}:" for game in GAMES if game not in wanted)
    # The default config has one paragraph per section.
    paragraphs = DEFAULT_CONFIG.read_text(encoding="utf-8").strip().split("\n\n")
    kept = [each for each in paragraphs if not any(heading in each for heading in left_out)]
    try:
        with CONFIG.open("x", encoding="utf-8") as file:
            file.write("\n\n".join(kept) + "\n")
    except FileExistsError:
        raise InputError(f"{CONFIG} exists already. Edit it, or move it away first.") from None
    print(f"Wrote {CONFIG}. Edit it, then run 'oddsbook build'.")


def build(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TARGET]...",
            help="all (default), a game, a table, validate, report or publish.",
        ),
    ] = None,
    directory: Annotated[
        Path, typer.Option("--directory", "-d", help="Where data/ goes.", file_okay=False)
    ] = Path(),
    configfile: Annotated[
        Path | None, typer.Option(help="Default: config.yaml there, else the packaged one.")
    ] = None,
) -> None:
    """Build and validate the tables, and write the report. Other flags go to Snakemake."""
    from oddsbook.workflow.launch import launch

    launch(arguments or [], directory, configfile)
