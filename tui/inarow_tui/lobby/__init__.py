"""Where visitors meet and play each other. `docs/lobby-protocol.md` gives the messages."""
