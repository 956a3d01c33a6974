"""Saved attempts."""
