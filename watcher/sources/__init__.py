"""Where each program keeps its logs. A program has a folder here, whose source.py defines SOURCE."""
