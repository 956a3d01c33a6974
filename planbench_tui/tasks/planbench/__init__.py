"""PlanBench's tasks, a module each. `registry` is the way in."""
