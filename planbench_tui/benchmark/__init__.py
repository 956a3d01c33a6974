"""PlanBench's workspaces, tasks and files."""
