"""From the leaderboard down to one answer."""
