import json
import os


def write_liveness(config, session_id="one", status="busy", pid=None, **fields):
    pid = pid or os.getpid()
    path = config / "sessions" / f"{pid}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"pid": pid, "sessionId": session_id, "status": status, **fields}))
    return path
