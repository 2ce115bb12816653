"""Where visitors meet and play each other. `docs/lobby.md` gives the messages and the limits."""
