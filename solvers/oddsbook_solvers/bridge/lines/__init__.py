"""Whole lines of play: found as a sketch, then written out as words and as a tree."""
