"""Every screen and state of the page, and the sessions that bring them about."""

import os
import shutil
import time

from playwright.sync_api import expect

from testkit.logwriter import Writer
from tests.support.live_sessions import asking_permission, working
from tests.support.liveness import write_liveness
from tests.support.outcomes import surcharge, wrong_command
from tests.support.read import export
from tests.web.helpers import open_all
from watcher.base.assets import bundled

CART = "1c9e4b52-7a30-4d6f-9b18-52e0c7a4f3d1"
CHINESE = "把订单服务里所有用到旧版库存接口的地方全部迁移到新接口，补上缺失的单元测试，并且更新部署文档和回滚方案"
PARTS = ("cart", "checkout", "orders", "stock", "prices", "accounts", "search", "mail", "refunds", "reports")


def write_sessions(config):
    """Fifty of them."""
    shutil.copytree(bundled("demo_logs"), config, copy_function=shutil.copy, dirs_exist_ok=True)
    for folder in ("codex", "earlier"):
        shutil.rmtree(config / folder)

    def begin(name, prompt, cwd="/work/shop", hours=0.0):
        log = Writer.within(config, name, cwd, time.time() - 30 - 3600 * hours)
        log.prompt(prompt)
        return log

    for index in range(34):
        place = ("/work/shop", "/work/gateway", "/work/文档站点", "/old/shop")[index % 4]
        log = begin(f"old-{index}", f"Tidy the {PARTS[index % 10]} module", place, hours=1 + index**1.5)
        if index % 4 == 0 and index < 20:
            wrong_command(log, PARTS[index % 10])
        log.finish("Tidied.")
        os.utime(log.path, (log.now, log.now))
    surcharge(log := Writer.within(config, "islands", now=time.time() - 1100))
    write_liveness(config, "islands", "idle", os.getppid())
    log = begin("swarm", "Audit every module for unchecked input")
    for index, part in enumerate(PARTS):
        child = log.spawn("Explore", f"Audit the {part} module", f"Read {part}/ and report unchecked input.", 0.2)
        child.grep("request.args", f"{part}/views.py:12")
        child.call("Bash", command=f"pytest tests/{part} -x", description="Run its tests")
        if index == 2:
            log.collect(child, "Nothing unchecked.")
    log = begin("chinese", CHINESE, "/work/订单与库存管理后台服务")
    log.branch = "feature/迁移到新版库存接口-第二阶段"
    log.think("先找出所有调用旧接口的位置。" * 20)
    log.bash("rg -n 'inventory_v1' 服务/订单", "查找所有仍在调用旧版库存接口的位置", "服务/订单/结算.py:41")
    log.append(b"a damaged line\n")
    log.spawn("通用代理", CHINESE, CHINESE).call("AskUserQuestion", questions=[{"question": CHINESE}])
    log = begin("failed", "Upgrade the payment library")
    log.bash("pip install -U payments", "Upgrade it", "ERROR: No matching distribution found", code=1)
    log.record("system", 1, subtype="api_error", error={"message": "Overloaded"}, retryAttempt=1, maxRetries=10)
    log.record("assistant", 1, isApiErrorMessage=True, message={"content": "API Error: 529 Overloaded"})
    log = begin("died", "Rebuild the search index")
    log.call("Bash", command="make index", description="Rebuild it")
    write_liveness(config, "died", pid=2**30)
    log = begin("stalled", "Summarise the incident")
    log.read("incident.md", "It began at noon.")
    os.utime(log.path, (time.time() - 600,) * 2)
    _write_hand_overs(begin("hand-overs", "Move the prices to cents", hours=13))
    asking_permission(config)
    working(config, "looping", failures=30)
    Writer.within(config, "empty").title("A session without steps")
    Writer.within(config, "foreign").append(b"just words\n")


def _write_hand_overs(log):
    """Steps that a person or the background has a part in."""
    options = [
        {"label": "Cart, tax", "description": "Where the rounding shows", "preview": "cart/\ntax/"},
        {"label": "Reports", "description": "Read-only, so it can wait"},
    ]
    question = {"question": "Which parts?", "header": "Scope", "multiSelect": True, "options": options}
    answered = {
        "questions": [question],
        "answers": {"Which parts?": "Cart, tax, and the invoices"},
        "annotations": {"Which parts?": {"notes": "Leave refunds alone"}},
    }
    log.result(log.call("AskUserQuestion", questions=[question]), "Answered", after=40, extra=answered)
    call = log.call("Bash", command="make test", description="Run all tests", run_in_background=True)
    log.result(call, "Command running in background with ID: b1", extra={"backgroundTaskId": "b1"})
    log.result(log.call("mcp__tracker__create_ticket", title="Prices in cents", team="shop"), '{"message": "Made"}')
    log.notify(call, "b1", "412 passed", after=90)
    refusal = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nKeep it"
    log.result(log.call("Bash", command="rm -r migrations"), refusal, after=20, error=True)
    log.finish("The migrations stay.")
    log.prompt("Now the reports", after=12 * 3600 + 754)
    log.prompt("[Request interrupted by user]", after=4)


def screens(page, serve, config):
    """Goes to each, and stops there."""
    server = serve(token="sesame")
    page.goto(server.url)
    page.wait_for_selector(".locked")
    yield "locked"
    page.goto(server.url + "/?token=sesame")
    page.wait_for_selector(".welcome code")
    yield "no sessions"
    # Elsewhere first: a log that the server sees grow counts as fresh, whatever its mtime is set to.
    write_sessions(staged := config.with_name("staged"))
    for folder in (*staged.glob("projects/*"), staged / "sessions"):
        folder.rename(config / folder.relative_to(staged))
    expect(page.locator("[data-run-id]")).to_have_count(50)
    yield "board"
    yield from _history(page, server)
    yield from _outcomes(page, server)
    yield from _one_session(page, server)
    yield from _states(page, server)
    yield from _dialogs(page)
    (config / "projects/-work-shop/stalled.jsonl").unlink()
    page.wait_for_selector(".tab.is-gone")
    yield "deleted"
    server.stop()
    page.wait_for_selector(".lost")
    yield "lost"
    server.start()
    (saved := config / "cart.html").write_bytes(export(config / f"projects/-work-shop/{CART}.jsonl", "html"))
    page.goto(saved.as_uri())
    page.wait_for_selector(".card")
    yield "exported"
    page.route_web_socket("**/ws", lambda _: None)
    for name, path in (("loading board", "/"), ("loading session", "/sessions/swarm")):
        page.goto(server.url + path)
        page.wait_for_selector(".welcome p, .empty")
        yield name


def _panel(page, key, ready):
    if not page.locator(f".panel {ready}:visible").count():
        page.keyboard.press(key)
    page.wait_for_selector(f".panel {ready}")


def _history(page, server):
    page.goto(f"{server.url}/usage")
    expect(page.locator(".tiles b").last).to_have_text("50")
    page.wait_for_selector(".report-tools")
    page.wait_for_selector(".this-block")
    yield "usage"
    page.goto(f"{server.url}/?q=total+cart")
    page.wait_for_selector(".hits[aria-busy=false] .found")
    yield "found"
    page.keyboard.press("Control+k")
    page.keyboard.type("total cart")
    page.wait_for_selector(".option .receipt-brief")
    yield "found in the palette"
    page.goto(f"{server.url}/?since=2026-01-01&tool=Edit")
    page.wait_for_selector(".past")
    yield "filtered"
    page.locator(".filter-bar [aria-expanded]").click()
    yield "the filters' menus"
    page.locator(".past .button").first.click()
    page.wait_for_selector(".copyable")
    yield "name and pin"
    page.goto(f"{server.url}/usage?since=soon")
    page.wait_for_selector(".caveat.is-fault")
    yield "a bad filter"


def _outcomes(page, server):
    page.goto(f"{server.url}/?digest=week")
    page.locator(".digest-body .receipt").first.wait_for()
    page.locator(".digest").evaluate("(digest) => digest.scrollIntoView()")
    yield "digest"
    page.goto(f"{server.url}/troubles")
    page.wait_for_selector(".trouble")
    yield "troubles"
    page.goto(f"{server.url}/why?q=ship.py")
    page.wait_for_selector(".why-prompt")
    yield "why"
    page.goto(f"{server.url}/sessions/islands?view=changes")
    page.wait_for_selector(".review .receipt")
    yield "receipt"
    page.keyboard.press("x")


def _one_session(page, server):
    page.goto(f"{server.url}/sessions/{CART}")
    page.wait_for_selector(".tools .is-error")
    yield "session"
    page.locator(".block-line").click()
    expect(page.locator(".block .card")).to_have_count(4)
    open_all(page.locator(".head"))
    expect(page.locator(".card:not(.is-open)")).to_have_count(0)
    page.locator('[data-status="error"]').first.evaluate("(card) => card.scrollIntoView()")
    yield "open cards"
    for key, ready in zip("3562", (".lane", ".checklist", ".total", ".agent-box"), strict=True):
        _panel(page, key, ready)
        yield f"panel {key}"
    page.locator(".agent-box").last.click()
    page.wait_for_selector(".agent-name")
    yield "agent"
    page.goto(f"{server.url}/sessions/{CART}?find=total")
    page.wait_for_selector("mark:visible")
    expect(page.locator(".is-hit").nth(2)).to_be_attached()
    yield "find"
    page.goto(f"{server.url}/sessions/{CART}?replay=1&at=2026-03-02T06:30:15Z&paused")
    page.wait_for_selector(".running .chip")
    yield "replay"


def _states(page, server):
    page.goto(f"{server.url}/sessions/hand-overs")
    page.wait_for_selector(".tools .denied:not([hidden])", state="attached")
    yield "hand-overs"
    open_all(page.locator('[data-kind="Tool_Use"] .head'))
    expect(page.locator(".is-open [data-role]").nth(3)).to_be_attached()
    page.locator(".card").first.evaluate("(card) => card.scrollIntoView()")
    yield "hand-overs, open"
    page.goto(f"{server.url}/sessions/looping")
    page.wait_for_selector("[data-alert]")
    yield "a loop"
    page.keyboard.press("a")
    yield "alerts"
    page.goto(f"{server.url}/sessions/swarm")
    page.wait_for_selector(".running .chip")
    yield "ten agents"
    for key, ready in (("3", ".lane"), ("2", ".agent-box")):
        _panel(page, key, ready)
        yield f"ten agents, panel {key}"
    for name in ("chinese", "failed", "died", "empty", "foreign", "unknown", "stalled"):
        page.goto(f"{server.url}/sessions/{name}")
        page.wait_for_selector(".state.is-done" if name == "empty" else ".state.is-failed, .banner")
        yield name
        if name == "unknown":
            page.keyboard.press("x")


def _dialogs(page):
    page.keyboard.press("F")
    page.locator(".filters .tone-errors").click()
    page.wait_for_selector(".timeline .empty")
    yield "filter"
    page.keyboard.press("F")
    page.click(".tools > :has(.icon-dots)")
    yield "menu"
    page.click(".menu :has(> .icon-download)")
    yield "export"
    page.keyboard.press("Escape")
    page.keyboard.press("Control+k")
    yield "search"
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "help"
    page.keyboard.press("Escape")
    page.click(".brand > button")
    yield "list of sessions"
    page.click(".top-tools > :last-child")
    yield "settings"
    page.keyboard.press("Escape")
    page.click(".brand > button")
