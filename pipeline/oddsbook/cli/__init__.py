"""The `oddsbook` command: a thin layer that reads arguments and prints answers."""

import sys

import typer

from oddsbook.cli import build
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


def main() -> None:
    try:
        app()
    except OddsbookError as error:
        print(error, file=sys.stderr)
        sys.exit(1 if isinstance(error, BuildError) else 2)
