"""What a swarm calls: the provider of its models and MCP servers, with their settings and secrets."""
