"""The heroes between their fights."""
