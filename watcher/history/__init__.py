"""Keeps the history of all sessions, in SQLite. history.py is the way in."""
