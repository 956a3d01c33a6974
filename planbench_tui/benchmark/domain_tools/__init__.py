"""Making benchmark domains: generating instances, disguising a domain, and adding any PDDL."""
