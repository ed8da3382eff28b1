import pytest

from oddsbook_solvers.bridge.cards import Holding
from oddsbook_solvers.bridge.notation import read_holding


@pytest.mark.parametrize(
    ("typed", "honours"),
    [
        (("AQJT4", "32"), "en"),
        (("a q j 10 x", "x x"), "en"),
        (("♠4TJQA", "♠️ 2,3"), "en"),
        (("AQJTx/xx",), "en"),
        (("AQJTx - xx",), "en"),
        (("E D Kn 10 x", "xx"), "sv"),
        (("EDBTx", "xx"), "da"),
        (("edknTx", "xx"), "no"),
        (("ADB10x", "xx"), "de"),
        (("AVBTx", "xx"), "nl"),
        (("ADVTx", "xx"), "FR"),
    ],
)
def test_spellings_of_one_holding(typed, honours):
    assert read_holding(*typed, honours=honours) == Holding.of("AQJT4", "32")


@pytest.mark.parametrize("void", ["-", "\N{EN DASH}", "\N{EM DASH}", "Void", "♥-"])
def test_voids(void):
    assert read_holding("Kxx", void) == read_holding(f"Kxx/{void}") == Holding.of("K32", "-")


def test_small_cards_are_the_lowest_that_are_free():
    assert read_holding("A2x", "x4") == Holding.of("A52", "43")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (("AQJx", "Jxx"), "the J is given twice"),
        (("T10", "x"), "the 10 is given twice"),
        (("AKQxxxxx", "xxxxxx"), "that is 14 cards"),
        (("AVx", "xx"), "'V' in 'AVx' is not a card"),
        (("A1", "xx"), "'1' in 'A1' is not a card"),
        (("AK", ""), "write - for a void"),
        (("AKx",), "is not two hands"),
        (("x" * 101, "x"), "past the limit"),
    ],
)
def test_mistakes_are_named(typed, message):
    with pytest.raises(ValueError, match=message):
        read_holding(*typed)
