"""Suit combinations in bridge: the best chance of each number of tricks, against best defence."""
