"""Ways of putting a question to an engine, a module or package each, and playbooks."""

DEFAULT_STRATEGY = "single"
