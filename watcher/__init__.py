"""A live timeline of Claude Code's session logs. The public surface is listed in docs/api.md."""

__version__ = "0.2.0"
