"""The screen on which the user changes the settings."""
