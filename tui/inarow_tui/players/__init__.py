"""Who sits on a side of a board, and how each kind of player is asked for a move."""
