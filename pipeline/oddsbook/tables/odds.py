"""The columns of a count of equally likely cases."""

from fractions import Fraction

from oddsbook.store import Column

ODDS_COLUMNS = (
    Column("ways", "int64", "The favourable cases."),
    Column("total", "int64", "The possible cases."),
    Column("probability", "float64", "`ways` / `total`.", exact=True),
    Column("one_in", "float64", "`total` / `ways`; null where it cannot happen."),
)


def odds(ways: int, total: int) -> tuple[int, int, Fraction, Fraction | None]:
    return ways, total, Fraction(ways, total), Fraction(total, ways) if ways else None
