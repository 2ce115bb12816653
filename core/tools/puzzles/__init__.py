"""The miner of the shipped puzzles. `docs/internals/authoring.md` is the guide."""
