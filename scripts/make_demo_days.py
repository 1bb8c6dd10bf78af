"""Writes the demo's earlier days, so that it has receipts, a digest and something to search. All of it is invented."""

from pathlib import Path

from testkit.logwriter import START, Writer

_DAY = 24 * 3600
# Each of yesterday's sessions is at work one day before the demo starts, so it is yesterday's at any hour.
_YESTERDAY = START - _DAY - 240


def _commit(log: Writer, commit: str, subject: str, files: int = 1) -> None:
    changed = f"{files} file{'s' * (files > 1)} changed"
    log.bash(f"git commit -am '{subject}'", "Commit", f"[{log.branch} {commit}] {subject}\n {changed}", 20)


def _double_charge(folder: Path) -> None:
    """Ends well, with commits, passing tests and a pull request."""
    log = Writer.within(folder, "3b7d52c0-6e1f-4a89-8c34-f09a1d6e7b25", now=_YESTERDAY)
    log.branch = "fix/double-charge"
    log.prompt("When the payment provider retries a webhook, the customer is charged twice. Fix it, and open a PR.", 0)
    log.title("Stop charging twice for one order")
    log.grep("def on_payment", "shop/webhooks.py:18", 25)
    handler = "def on_payment(event):\n    order = Order.get(event.order_id)\n    charge(order)\n"
    log.read("shop/webhooks.py", handler, 20)
    log.say("Nothing records which events were handled, so each retry charges again. First, a test that shows it.", 45)
    test = "def test_a_retry_charges_once(event):\n    on_payment(event)\n    on_payment(event)\n"
    log.edit("tests/test_webhooks.py", "", test + "    assert len(charges()) == 1\n", 70, line=41)
    failure = "FAILED tests/test_webhooks.py::test_a_retry_charges_once - assert 2 == 1\n1 failed, 7 passed in 1.12s"
    log.bash("pytest tests/test_webhooks.py -q | tail -3", "See the new test fail", failure, 15, took=2)
    once = "    if not HandledEvent.claim(event.id):\n        return\n    charge(order)"
    log.edit("shop/webhooks.py", "    charge(order)", once, 90, line=20)
    table = "CREATE TABLE handled_events (\n    id text PRIMARY KEY,\n    at timestamptz DEFAULT now()\n);\n"
    log.edit("db/schema.sql", "", table, 60, line=152)
    log.bash("pytest -q | tail -1", "Run the whole suite", "147 passed in 7.94s", 15, took=9)
    _commit(log, "9d41c7e", "Handle each payment event once", 3)
    address = "https://github.com/example/shop/pull/214"
    log.bash("git push -u origin HEAD && gh pr create --fill", "Open the pull request", address, 25, took=4)
    log.finish(f"A webhook's event is now claimed before the charge, so a retry does nothing. See {address}.", 20)


def _false_claim(folder: Path) -> None:
    """A pipe hides that a test fails, and the agent says that all pass."""
    log = Writer.within(folder, "8e20f6a4-d35b-4c71-92e8-5a7c0b3f1d96", "/work/mobile-api", _YESTERDAY + 30)
    log.branch = "feed-cursor"
    log.prompt("Page the feed with a cursor instead of an offset. Posts are shown twice when new ones arrive.", 0)
    log.title("Page the feed with a cursor")
    query = "    return posts.order_by(Post.created.desc()).offset(page * 20).limit(20)"
    log.read("api/feed.py", f"def feed(posts, page):\n{query}\n", 30)
    cursor = "    older = posts.filter(Post.created < cursor)\n    return older.order_by(Post.created.desc()).limit(20)"
    log.edit("api/feed.py", f"def feed(posts, page):\n{query}", f"def feed(posts, cursor):\n{cursor}", 150)
    failure = "FAILED tests/test_feed.py::test_same_second - assert 19 == 20\n1 failed, 62 passed in 4.40s"
    log.bash("pytest -q 2>&1 | tail -2", "Run the tests", failure, 60, took=5)
    _commit(log, "c08b2fa", "Page the feed with a cursor")
    log.finish("The feed now pages with a cursor. All tests pass, and it is committed.", 25)


def _untested(folder: Path) -> None:
    log = Writer.within(folder, "5f93a1d8-27c6-4e0b-b4a5-c1e86d02f739", "/work/gateway", _YESTERDAY + 90)
    log.prompt("Uploads over 10 MB time out behind the gateway. Why?", 0)
    log.title("Find why large uploads time out")
    log.grep("ReadTimeout", "gateway/http/server.go:27", 40)
    log.read("gateway/http/server.go", "\tReadTimeout: 5 * time.Second,\n", 25)
    log.say("`ReadTimeout` covers the whole body. Only the headers need a limit that short.", 70)
    timeouts = "\tReadHeaderTimeout: 5 * time.Second,\n\tReadTimeout:       5 * time.Minute,"
    log.edit("gateway/http/server.go", "\tReadTimeout: 5 * time.Second,", timeouts, 50, line=27)
    log.finish(
        "The body now has five minutes, and the headers five seconds. Shall I add a test with a slow client?", 30
    )


def _deadlock(folder: Path) -> None:
    log = Writer.within(folder, "c6a18e37-90b2-4d5f-a7e1-3d48b9f6052c", now=START - 3 * _DAY - 5400)
    log.branch = "fix/stock-deadlock"
    log.prompt("The nightly stock import fails about once a week. Find out why.", 0)
    log.title("Repair the nightly stock import")
    error = "ERROR: deadlock detected\nDETAIL: Process 4412 waits for ShareLock on transaction 88017"
    log.bash("grep -A1 ERROR logs/import.log | tail -2", "Read the last failure", error, 30)
    log.say("The import and the checkout lock stock rows in different orders, so Postgres finds a deadlock.", 110)
    log.edit("shop/stock.py", "    for row in rows:", "    for row in sorted(rows, key=sku_of):", 80, line=54)
    log.bash("pytest -q", "Run the whole suite", "146 passed in 7.61s", 20, took=8)
    _commit(log, "41fe9b3", "Lock stock rows in one order")
    log.finish("Both now lock rows in the order of their SKU, so no retry is needed.", 25)


def _backoff(folder: Path) -> None:
    log = Writer.within(folder, "0a4c79e2-b81d-4f36-85c9-e72d1f5a6b08", "/work/mobile-api", START - 5 * _DAY + 3000)
    log.prompt("Our outgoing webhooks give up after one failure. Retry them with a backoff.", 0)
    log.title("Retry outgoing webhooks")
    log.read("api/hooks.py", "def deliver(hook):\n    post(hook.url, hook.body)\n", 35)
    retried = "@retry(attempts=6, wait=doubling(seconds=10))\ndef deliver(hook):"
    log.edit("api/hooks.py", "def deliver(hook):", retried, 120)
    log.bash("pytest -q", "Run the tests", "61 passed in 4.02s", 25, took=5)
    _commit(log, "e57a0d1", "Retry outgoing webhooks")
    log.finish("A delivery is now tried six times over about five minutes.", 20)


def write_earlier_days(folder: Path) -> None:
    for session in (_double_charge, _false_claim, _untested, _deadlock, _backoff):
        session(folder)
