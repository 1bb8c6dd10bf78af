"""The page's modules, without a browser."""

import ast
import json
import re
from datetime import date, timedelta
from pathlib import Path
from typing import get_args

import pytest

from tests.support.node import PROJECT, node
from watcher.machines.ssh import explain
from watcher.wire import enums


def printed(script):
    return json.loads(node("--input-type=module", "--eval", script))


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_under_node(path):
    assert re.search(r"^# pass [1-9]", node("--test", "--test-reporter=tap", path), re.MULTILINE)


def test_english_and_chinese_are_both_complete():
    """That the page asks only for strings that exist is for tsc to check."""
    strings = printed('import { STRINGS } from "./web/strings/all.js"; console.log(JSON.stringify(STRINGS))')
    sent = {"cause": enums.Cause, "topic": enums.Topic, "part": enums.Role, "problem": enums.Problem}
    sent["action"] = enums.ActionCode
    needed = {f"{group}.{name}" for group, literal in sent.items() for name in get_args(literal) if name}
    assert needed - strings.keys() == set()
    of_swarms = printed(
        'import { SWARM_STRINGS as all } from "./web/strings/swarm-studio.js"; console.log(JSON.stringify(all))'
    )
    of_phones = printed("""
      import { ANSWER_STRINGS } from "./web/strings/answer.js";
      import { DEVICE_STRINGS } from "./web/strings/devices.js";
      console.log(JSON.stringify([ANSWER_STRINGS, DEVICE_STRINGS].flatMap(Object.entries)));
    """)
    of_start = printed(
        'import { START_STRINGS as all } from "./web/strings/start.js"; console.log(JSON.stringify(all))'
    )
    for key, (english, chinese) in [*strings.items(), *of_swarms.items(), *of_start.items(), *of_phones]:
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", chinese)), key
        assert re.search("[\u4e00-\u9fff]", chinese) or re.fullmatch(
            r"(\{\w+\}| |：|token|Claude|Markdown|JSON)+", chinese
        ), key


# Only a terminal, an agent or a program that calls the API wrongly is told these.
NOT_ON_THE_PAGE = ("bodies.py", "node_sessions.py")
ONLY_IN_A_TERMINAL = (
    "cannot read it",
    "the variable",
    "only Streamable HTTP",
    'it has no "mcpServers"',
    "needs a node_id",
)


def wordings(expression):
    """The texts that it may give, with X for each value that goes into one."""
    if isinstance(expression, ast.IfExp):
        return wordings(expression.body) + wordings(expression.orelse)
    if isinstance(expression, ast.Tuple):
        return wordings(expression.elts[-1])
    if isinstance(expression, ast.JoinedStr):
        return ["".join(part.value if isinstance(part, ast.Constant) else "X" for part in expression.values)]
    return [expression.value] if isinstance(expression, ast.Constant) and isinstance(expression.value, str) else []


def messages_in(path):
    for part in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(part, ast.Call) and getattr(part.func, "id", "") in ("Refusal", "Fault"):
            yield from wordings(part.args[0 if part.func.id == "Refusal" else -1])
        elif isinstance(part, ast.Yield | ast.Return) and path.stem in ("faults", "schemas", "toolbox"):
            yield from wordings(part.value)


def test_every_fault_and_refusal_of_a_swarm_has_its_chinese():
    folders = PROJECT / "watcher/swarm", PROJECT / "watcher/server/swarms"
    paths = [path for folder in folders for path in folder.rglob("*.py") if path.name not in NOT_ON_THE_PAGE]
    messages = sorted({words for path in paths for words in messages_in(path) if re.search("[a-z] [a-z]", words)})
    joined = "a: the condition {x: nodes.b}: b is not a node; and 3 more"
    *chinese, of_joined = printed(f"""
      import {{ inChinese }} from "./web/features/swarm/server-messages.js";
      console.log(JSON.stringify({json.dumps([*messages, joined])}.map(inChinese)));
    """)
    missing = [one for one, other in zip(messages, chinese, strict=True) if not re.search("[\u4e00-\u9fff]", other)]
    assert [one for one in missing if not any(words in one for words in ONLY_IN_A_TERMINAL)] == []
    assert (len(messages) > 100, of_joined) == (True, "a：条件 {x：nodes.b}：没有节点 b；另有 3 项")


def test_every_reason_why_a_machine_is_amiss_has_its_chinese():
    names = "ssh", "frames", "mirror", "nats/link", "nats/fleet", "nats/follower"
    found = {words for name in names for words in messages_in(PROJECT / f"watcher/machines/{name}.py")}
    refused_key = str(explain("me@box", 255, "Permission denied (publickey)."))
    *chinese, of_refused_key = printed(f"""
      import {{ messageTranslator }} from "./web/base/message-patterns.js";
      import {{ MESSAGES }} from "./web/strings/machine-messages.js";
      console.log(JSON.stringify({json.dumps([*found, refused_key])}.map(messageTranslator(MESSAGES))));
    """)
    assert (len(found) > 20, [words for words in chinese if words in found]) == (True, [])
    assert of_refused_key.startswith("ssh 需要密码或另一个密钥，而 watcher 从不询问。请运行 `ssh-copy-id me@box`")


# Only a terminal, or a program that calls the API wrongly, is told these.
NEVER_ON_THE_PAGE = re.compile(
    "invalid start request|resume takes no|unknown program|not an action|X needs a pending_id|answer needs|send needs"
    "|X does not apply|no such question|this prompt has no|subscribe to|the pins of"
)


def test_every_refusal_that_the_page_can_meet_has_its_chinese():
    places = "control/starting/*.py", "control/actions.py", "control/journal.py", "control/pairing.py"
    places += "control/keys.py", "control/remote/requests.py", "keeping/removing.py", "server/handlers/*.py"
    places += "server/downloads.py", "server/history.py", "history/history.py", "history/reports/*.py"
    refusals = {
        words: getattr(part.args[-1], "value", "")
        for place in places
        for path in (PROJECT / "watcher").glob(place)
        for part in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(part, ast.Call) and getattr(part.func, "id", "") == "Refusal"
        for words in wordings(part.args[0])
        if not NEVER_ON_THE_PAGE.match(words)
    }
    *missing, of_failed_start = printed(f"""
      import {{ messageTranslator }} from "./web/base/message-patterns.js";
      import {{ STRINGS }} from "./web/strings/all.js";
      import {{ REFUSALS }} from "./web/strings/refusals.js";
      const inChinese = messageTranslator(REFUSALS);
      const missing = Object.entries({json.dumps(refusals)})
        .filter(([words, code]) => !(`action.${{code}}` in STRINGS) && inChinese(words) === words);
      console.log(JSON.stringify([...missing, inChinese("It was not started: /a is not in a git repository")]));
    """)
    assert (len(refusals) > 40, missing, of_failed_start) == (True, [], "未能启动：/a 不在 git 仓库中")


@pytest.mark.parametrize(
    ("by", "days", "most", "names"),
    [
        ("day", 20, 4, ["2025-01-15 15 Jan", "2025-01-22 22 Jan", "2025-01-29 29 Jan"]),
        ("day", 400, 5, ["2025-04-01 Apr 2025", "2025-07-01 Jul 2025", "2025-10-01 Oct 2025", "2026-01-01 Jan 2026"]),
        ("week", 400, 3, ["2025-07-02 Jul 2025", "2026-01-07 Jan 2026"]),
        ("month", 700, 4, ["2025-01 Jan 2025", "2025-07 Jul 2025", "2026-01 Jan 2026", "2026-07 Jul 2026"]),
        ("month", 1, 4, ["2025-01 Jan 2025"]),
    ],
)
def test_the_charts_axis_names_periods_at_even_steps(by, days, most, names):
    dates = [str(date(2025, 1, 15) + timedelta(day)) for day in range(0, days, 7 if by == "week" else 1)]
    keys = sorted({day[:7] for day in dates}) if by == "month" else dates
    found = printed(f"""
      Object.defineProperty(globalThis, "navigator", {{ value: {{ language: "en" }} }});
      globalThis.addEventListener = () => {{}};
      const {{ axisNames }} = await import("./web/pages/usage/periods.js");
      console.log(JSON.stringify([...axisNames({json.dumps(keys)}, "{by}", {most})]));
    """)
    assert [f"{keys[place]} {name}" for place, name in found] == names
