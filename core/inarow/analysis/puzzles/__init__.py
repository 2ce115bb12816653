"""The shipped puzzles. `docs/authoring.md` says how they were made."""
