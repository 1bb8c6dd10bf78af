"""The web server: the guard, the routes, and the connections that follow sessions."""
