"""Training Ultimate's evaluation network by self-play. `docs/network.md` is the guide."""
