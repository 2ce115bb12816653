"""Boards and cells as text, and why a board cannot be. Sizes are arguments, and no game is known.

This stands apart from `games/` because an edit there makes every kernel compile again.
"""
