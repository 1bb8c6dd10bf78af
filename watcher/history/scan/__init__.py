"""Reads the logs that have changed into the history. indexer.py leads the work."""
