"""Stepping through replanning."""
