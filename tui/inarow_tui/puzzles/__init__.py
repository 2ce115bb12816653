"""Puzzles: the daily one, rated, a streak, by theme, and one's own mistakes."""
