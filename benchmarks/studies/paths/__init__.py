"""The benchmark of commands and API paths."""
