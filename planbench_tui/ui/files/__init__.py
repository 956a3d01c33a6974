"""The user's own PDDL files: opening them, following their saves, and their findings."""
