"""Makes these cases a module apart from the suite's, for mypy."""
