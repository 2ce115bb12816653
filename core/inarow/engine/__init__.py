"""The engine process, where agents think, and the app's connection to it."""
