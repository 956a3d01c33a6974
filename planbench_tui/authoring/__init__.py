"""Story to PDDL."""
