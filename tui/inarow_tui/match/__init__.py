"""Setting up a match and playing it."""
