"""The `oddsbook` command: a thin layer that reads arguments and prints answers."""

import atexit
import gc
import sys
from io import TextIOWrapper
from typing import cast

import typer

from oddsbook.cli import bridge, build, play, release, tables
from oddsbook.errors import BuildError, OddsbookError

app = typer.Typer(
    help="Games solved exactly: build the tables, check them, and look things up.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(build.init)
app.command(context_settings={"ignore_unknown_options": True})(build.build)
app.command()(tables.tables)
app.command()(tables.show)
app.command()(play.yatzy)
app.command()(bridge.bridge)
app.command()(play.matchstick)
app.command()(bridge.check_bridge)
app.command()(release.verify)
app.command()(release.diff)


def main() -> None:
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", line_buffering=True)
    # A command frees little before it ends, so collecting garbage would only slow the answer.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    try:
        app()
    except (OddsbookError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(1 if isinstance(error, BuildError | OSError) else 2)
