"""`watcher swarm`. commands.py lists the commands below it."""
