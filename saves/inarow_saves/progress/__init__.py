"""The owner's ratings and results. `docs/progress.md` gives the rules."""
