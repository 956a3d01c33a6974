"""PDDL to words and back."""
