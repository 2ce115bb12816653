"""The flow of a match, apart from any screen."""
