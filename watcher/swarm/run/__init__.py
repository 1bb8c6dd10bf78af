"""Runs a design: the state of an execution, its store, its scheduler and the work of each node."""
