"""The commands that use the history: they list, search and sum it, or change what it holds of a session."""
