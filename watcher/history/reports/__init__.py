"""Answers questions from what the history has stored: lists of sessions, usage and search."""
