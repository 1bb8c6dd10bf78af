"""The views read the index as of one moment, and give its cards, agents, status and pages."""
