"""The mathematics of each game: plain values in, arrays and fractions out."""
