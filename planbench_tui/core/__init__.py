"""Task, Question, Strategy, Score and the events of an attempt. It knows nothing of PDDL."""
