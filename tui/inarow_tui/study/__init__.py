"""What every screen that studies a position shares: lines, analysis, and the coach's words."""
