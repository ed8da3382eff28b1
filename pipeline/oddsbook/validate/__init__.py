"""The written tables against published figures, and against themselves."""
