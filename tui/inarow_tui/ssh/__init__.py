"""The SSH server: log-in, sessions, and what they share."""
