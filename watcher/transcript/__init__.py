"""Bytes to records to steps, without I/O. Everything known about Claude Code's format is in this package."""
