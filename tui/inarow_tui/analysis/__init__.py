"""The analysis board: any position, moved on for both sides, with an editor and an explorer."""
