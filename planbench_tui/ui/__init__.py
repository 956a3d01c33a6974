"""The explorer. Only this package imports Textual."""
