"""The runner, the stores that it writes to, and sessions."""
