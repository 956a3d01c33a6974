"""Every kind of question: PlanBench's tasks, the reasoning tasks, BDI plans and story to PDDL."""
