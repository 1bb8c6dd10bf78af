"""The index of a session and every view of it, without I/O. Time and the log's bytes are passed in."""
