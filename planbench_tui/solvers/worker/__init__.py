"""Code that runs only in worker processes. Nothing else may import Fast Downward or unified-planning."""
