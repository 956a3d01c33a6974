"""The rules that a preamble states, beside those of the PDDL."""
