"""Packs an index into bytes, for the same version of the code to take up again.

Its nodes go first, in batches, and then a pickle of the rest that refers to them by number. Pickle alone would hold a
tuple for each node until its end, and give each default value an object of its own.
"""

import pickle
from collections.abc import Callable
from itertools import count
from sys import intern
from typing import IO, Any

import msgspec

from watcher.index.nodes import CallNode, MessageNode, Node, NoticeNode
from watcher.index.session import Session

_NODES_PER_BATCH = 1000
_NODES_PER_PAUSE = 500
_NODE_TYPES = frozenset({Node, MessageNode, NoticeNode, CallNode})
_decode = msgspec.json.Decoder(list[Node | MessageNode | NoticeNode | CallNode]).decode


def pack(session: Session, holder: object, file: IO[bytes], pause: Callable[[], None]) -> None:
    """Writes `holder`, an object that holds the session. It calls `pause` often, to let other threads run."""
    main = session.main.nodes
    threads = list(session.threads.values())
    pending = [call for thread in threads for call in thread.announced_calls if call.seq < 0]
    others = [*pending, *(node for thread in threads if thread.nodes is not main for node in thread.nodes)]
    numbers = dict(zip(others, count(len(main))))  # a node of the main thread has its `seq` for a number
    for nodes in (main, others):
        for start in range(0, len(nodes), _NODES_PER_BATCH):
            file.write(msgspec.json.encode(nodes[start : start + _NODES_PER_BATCH]) + b"\n")
    file.write(b"\n")

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: Any) -> int | None:
            if type(value) not in _NODE_TYPES:
                return None
            if value.seq % _NODES_PER_PAUSE == 0:
                pause()
            if 0 <= value.seq < len(main) and main[value.seq] is value:
                return int(value.seq)
            return numbers.get(value)

    Pickler(file, pickle.HIGHEST_PROTOCOL).dump(holder)


def unpack(file: IO[bytes]) -> Any:
    """Gives back the holder. The file must be one that `pack` wrote, since a pickle can run code."""
    nodes: list[Node] = []
    for line in iter(file.readline, b"\n"):
        nodes += map(_with_shared_values, _decode(line))

    class Unpickler(pickle.Unpickler):
        persistent_load = staticmethod(nodes.__getitem__)

    return Unpickler(file).load()


def _with_shared_values(node: Node) -> Node:
    """Makes a node's equal values one object again, as they were when it was built, to save memory."""
    if node.play == node.time:
        node.time = node.play
    if type(node) is CallNode:
        node.name = intern(node.name)
        if node.answered == node.result_time:
            node.result_time = node.answered
    return node
