"""Holds what any package may use. It knows nothing of sessions."""
