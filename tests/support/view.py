class View:
    """What a client knows that applies a session's events."""

    def __init__(self):
        self.nodes, self.agents, self.status, self.about = {}, {}, {}, {}

    def take(self, kind, content):
        if kind == "snapshot":
            self.nodes = {node["id"]: node for node in content["nodes"]}
        elif kind == "node_appended":
            known = self.nodes.get(content["id"])
            assert known is None or known["seq"] is None, "a card was appended twice"
            self.nodes[content["id"]] = content
        elif kind == "node_patched":
            self.nodes[content["id"]] = content
        elif kind == "status":
            self.status = content
        elif kind == "session":
            self.about = content
        elif "agents" in content:
            self.agents = (self.agents if kind == "agents_patched" else {}) | {
                a["agent_id"]: a for a in content["agents"]
            }

    def take_all(self, events):
        for kind, _, content in events:
            self.take(kind, content)

    @property
    def previews(self):
        main = (node for node in self.nodes.values() if node["agent_id"] == "main" and node["seq"] is not None)
        return [node["preview"] for node in sorted(main, key=lambda node: node["seq"])]
