"""Families of domains: their generators and events. And a picture of any domain."""
