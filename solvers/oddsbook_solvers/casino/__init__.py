"""Roulette: the mean gain, the ruin of the bank, and ways of playing for a goal."""
