"""The user's ratings and results: their screen, and the notes on Home and after a game."""
