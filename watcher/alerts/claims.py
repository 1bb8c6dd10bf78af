"""Finds the closing messages which say that the tests pass, though their last run has failed."""

from watcher.base.bounded import put_newest
from watcher.base.pausable import Work
from watcher.index.clock import NEVER
from watcher.index.nodes import MESSAGE, MessageNode
from watcher.model.messages import says_tests_pass
from watcher.receipts.outcomes import OutcomeSum
from watcher.views.facts import facts_until
from watcher.views.session_at import SessionAt
from watcher.views.texts import text_of
from watcher.wire.limits import MAX_ALERTS

# The last run of tests is looked for among this many of each agent's latest facts.
_FACTS_WEIGHED = 100


def _failure_at(moment: SessionAt) -> str | None:
    """Gives the words of the last run of tests, if that run has failed."""
    total = OutcomeSum(moment.session.cwd)
    for _, node_id, fact in facts_until(moment, _FACTS_WEIGHED):
        total.add(node_id, fact)
    outcomes = total.outcomes(most=0)
    test = outcomes["last_test"] if outcomes["tests"] != "unknown" else None
    return test["summary"] or test["command"] if test and test["outcome"] == "failed" else None


class FalseClaims:
    def __init__(self) -> None:
        self._messages_taken = 0
        self._found: dict[MessageNode, str] = {}

    def catch_up(self, moment: SessionAt) -> Work[None]:
        """Takes the main agent's new messages. The last one is left until it is known to close a turn."""
        main = moment.session.main
        messages = main.nodes_of(MESSAGE)
        while self._messages_taken < len(messages):
            message = messages[self._messages_taken]
            if not isinstance(message, MessageNode) or message.closed == NEVER:
                if message is messages[-1]:
                    return
                self._messages_taken += 1
                continue
            self._messages_taken += 1
            if says_tests_pass(text_of(main, message)) and (failure := _failure_at(moment.moved(message.closed))):
                put_newest(self._found, message, failure, MAX_ALERTS)
            yield

    def found(self) -> list[tuple[MessageNode, str]]:
        """Gives each message with the words of the failure. An old log's message may prove to close no turn."""
        return [(message, failure) for message, failure in self._found.items() if message.closed != NEVER]
