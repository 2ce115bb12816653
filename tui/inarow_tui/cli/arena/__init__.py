"""`inarow arena` and `inarow grade`, the commands that put players to the test."""
