"""The SSH server. Only `visit.py` and the lobby's client run in a visitor's own process."""
