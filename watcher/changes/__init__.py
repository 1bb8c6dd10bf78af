"""What a session has changed: its files from their first version to their last, and the patch of that."""
