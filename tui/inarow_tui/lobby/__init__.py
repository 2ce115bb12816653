"""Where visitors meet and play. `docs/internals/lobby-protocol.md` gives the messages."""
