"""The miner of the shipped puzzles. `docs/puzzles.md` is the guide."""
