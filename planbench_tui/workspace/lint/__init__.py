"""Finding the faults in a config's translation between PDDL and words."""
