"""This package acts on running sessions, through a plugin in Claude Code.

Only `--control` and `watcher connect` load it.
"""
