"""Screens. Each composes widgets and passes messages."""
