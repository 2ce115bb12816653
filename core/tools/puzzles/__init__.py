"""The miner of the shipped puzzles. `docs/authoring.md` is the guide."""
