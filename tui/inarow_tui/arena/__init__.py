"""Tournaments among agents, in the app."""
