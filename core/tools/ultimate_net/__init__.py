"""Training Ultimate's evaluation network by self-play. `docs/internals/engines.md` is the guide."""
