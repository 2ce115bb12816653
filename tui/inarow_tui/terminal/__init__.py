"""The terminal itself: its driver, what it can show, and the user's settings for it."""
