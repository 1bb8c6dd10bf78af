"""What the watcher keeps for its user: settings, rules, dismissals, and the place of pinned copies."""
