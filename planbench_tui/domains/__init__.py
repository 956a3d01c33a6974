"""Families of domains: their generators, events and pictures."""
