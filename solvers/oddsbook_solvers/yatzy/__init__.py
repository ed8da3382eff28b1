"""Yatzy, Yahtzee and their house rules, played alone for the highest expected score."""
