"""PlanBench's three stages, prompts, responses and results, as a batch that can be resumed."""
