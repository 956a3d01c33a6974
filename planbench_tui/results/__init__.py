"""Results files as leaderboards, plots and reports."""
