"""Takes a session away: as files, or as traces."""
