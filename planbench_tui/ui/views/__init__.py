"""Rows that several screens show: PDDL, pictures, answers and plans."""
