"""Reading, writing and simulating PDDL."""
