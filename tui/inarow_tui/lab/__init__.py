"""The learning lab: two tic-tac-toe learners to play, train and inspect."""
