"""The sessions of every program: which exist, reading them as they grow, their rows, and searching their files."""
