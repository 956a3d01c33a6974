"""A terminal explorer for how language models plan."""

__version__ = "1.0.0"
