"""`oddsbook yatzy` and `oddsbook matchstick`."""

from typing import Annotated

import typer

import oddsbook
from oddsbook.cli.output import JsonOption, TablesOption, print_json, print_table
from oddsbook.errors import InputError


def yatzy(
    open_boxes: Annotated[
        str | None, typer.Option("--open", help="The open boxes, with commas. Default: all.")
    ] = None,
    filled: Annotated[str | None, typer.Option(help="Or else the filled boxes.")] = None,
    upper: Annotated[int, typer.Option(help="The total of the upper boxes.")] = 0,
    dice: Annotated[str | None, typer.Option(help="The roll, such as 66631.")] = None,
    rerolls: Annotated[int | None, typer.Option(help="The rerolls left. Default: all.")] = None,
    rules: Annotated[str | None, typer.Option(help="The ruleset's name. Default: yatzy.")] = None,
    yahtzee_box: Annotated[
        int | None, typer.Option(help="What a filled Yahtzee box holds: 0 or 50.")
    ] = None,
    more_dice: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    tables: TablesOption = None,
    as_json: JsonOption = False,
) -> None:
    """What a score card is worth, and the best move for a roll."""
    if dice is None and (more_dice or rerolls is not None):
        raise InputError("Give the roll as --dice 66631. Put quotes round box names with spaces.")
    game = oddsbook.open(tables).yatzy(rules)
    expected = game.value(open_boxes, upper, filled=filled, yahtzee_box=yahtzee_box)
    moves = []
    if dice is not None:
        roll = " ".join([dice, *(more_dice or [])])
        moves = game.advise(
            roll, rerolls, open_boxes, upper, filled=filled, yahtzee_box=yahtzee_box
        )
    if as_json:
        print_json({"expected": expected, "moves": moves})
        return
    print(f"Before this turn, with an upper total of {upper}: {expected:.2f} points to come.")
    if moves:
        rows = ((m.move, m.points, f"{m.value:.2f}", _loss(m.loss)) for m in moves)
        print()
        print_table(["move", ">points", ">to come", ">loss"], rows)


def matchstick(
    unused: Annotated[str, typer.Option(help="The multipliers left, such as 1,2,7,9.")],
    count: Annotated[int, typer.Option(help="The sticks that show the marked side.")],
    rules: Annotated[str | None, typer.Option(help="The game's name. Default: classic.")] = None,
    tables: TablesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Which multiplier to use for a count."""
    picks = oddsbook.open(tables).matchstick(rules).advise(unused, count)
    if as_json:
        print_json({"multiplier": picks[0].multiplier, "picks": picks})
        return
    print(f"Use {picks[0].multiplier}.\n")
    rows = ((p.multiplier, f"{p.value:.2f}", _loss(p.loss)) for p in picks)
    print_table([">multiplier", ">to come", ">loss"], rows)


def _loss(points: float) -> str:
    return f"{points:.2f}" if points else "best"
