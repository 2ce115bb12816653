"""The shipped puzzles. `docs/puzzles.md` says how they were made."""
