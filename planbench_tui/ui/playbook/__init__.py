"""Browsing playbooks."""
