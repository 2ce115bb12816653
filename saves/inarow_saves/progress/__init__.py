"""The owner's ratings and results, and the day's plan of study."""
