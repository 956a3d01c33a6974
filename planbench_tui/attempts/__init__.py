"""Putting questions to engines: strategies, batches, playbooks and sessions."""
