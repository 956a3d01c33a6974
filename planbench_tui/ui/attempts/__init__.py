"""Several attempts at one instance: their list, two side by side, and a tally of samples."""
