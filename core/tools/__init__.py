"""Programs that make shipped data. They are not installed."""
