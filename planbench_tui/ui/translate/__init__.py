"""Debugging a domain's translation."""
