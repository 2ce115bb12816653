"""Judging positions and games: the analyst, review and exact scores."""
