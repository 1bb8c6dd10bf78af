"""This package works out what a session has changed: each file from its first version to its last, and the patch."""
