"""Where Claude Code and Claude Desktop keep their sessions."""
