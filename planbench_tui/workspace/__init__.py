"""Workspaces and their configs: fetching and linting them, and adding, generating and disguising domains."""
