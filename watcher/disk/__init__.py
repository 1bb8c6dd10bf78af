"""Reading and following files, whatever they hold. Nothing here writes to a watched folder."""
