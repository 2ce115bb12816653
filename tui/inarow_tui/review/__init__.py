"""Going through a game to learn from it."""
