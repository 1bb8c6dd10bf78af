"""Speed and endurance, measured on the real program. docs/performance.md has the method and the figures."""
