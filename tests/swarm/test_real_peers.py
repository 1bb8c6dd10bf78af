"""A real model behind Ollama, and a published MCP server that keeps state. CONTRIBUTING.md says how to run these.

The model is far too weak for these tasks. The tests show that a run then still ends, with a true status and a reason.
"""

import os
import socket
import subprocess

import pytest

from testkit.claude_cli import kill_with_children
from tests.support.scripts import say
from tests.support.swarms import agent, call, design, node_of, until

OLLAMA, WEIGHTS, PLAYWRIGHT_MCP = map(os.environ.get, ("OLLAMA_PROGRAM", "OLLAMA_WEIGHTS", "PLAYWRIGHT_MCP"))
# Ollama lets a model be given tools only if its template shows them.
TEMPLATE = """{{- if or .System .Tools }}<|im_start|>system
{{ .System }}{{ if .Tools }}
Tools: {{ range .Tools }}{{ .Function }} {{ end }}
Call one so: <tool_call>{"name": NAME, "arguments": {}}</tool_call>{{ end }}<|im_end|>
{{ end }}{{- range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ .Role }}
{{ .Content }}{{ range .ToolCalls }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
</tool_call>{{ end }}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
"""
needs_ollama = pytest.mark.skipif(not (OLLAMA and WEIGHTS), reason="OLLAMA_PROGRAM and OLLAMA_WEIGHTS are not set")


def serve(bench, words_for, variables_for=lambda port: {}):
    """Starts a program on a free port of loopback, and gives that port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    variables = {"HOME": str(bench.home), "PATH": os.environ["PATH"]} | variables_for(port)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = bench.stack.enter_context(subprocess.Popen(words_for(port), env=variables, cwd=bench.home, **quiet))
    bench.stack.callback(kill_with_children, process.pid)

    def is_listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    until(is_listening)
    return port


@pytest.fixture
def ollama(bench):
    port = serve(
        bench, lambda _: [OLLAMA, "serve"], lambda port: {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1"}
    )
    # With a limit on its output, since it often does not stop by itself.
    recipe = f'FROM {WEIGHTS}\nTEMPLATE """{TEMPLATE}"""\nPARAMETER stop <|im_end|>\nPARAMETER num_ctx 8192\n'
    (bench.home / "Modelfile").write_text(recipe)
    variables = {"HOME": str(bench.home), "OLLAMA_HOST": f"127.0.0.1:{port}"}
    subprocess.run([OLLAMA, "create", "tiny"], env=variables, cwd=bench.home, check=True, capture_output=True)
    bench.patience = 900
    bench.variables |= {
        "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}",
        "ANTHROPIC_AUTH_TOKEN": "ollama",
        "ANTHROPIC_MODEL": "tiny",
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS": "400",
    }


@needs_ollama
def test_a_run_with_tools_ends_and_costs_nothing(bench, ollama):
    writer = {"id": "writer", "skillMarkdown": "Answer in one short sentence.", "tools": ["Read", "Write"]}
    ran = bench.run(design(writer, taskDescription="What is the capital of France?"))
    print(ran["nodes"])
    assert (ran["status"], ran["cost_usd"], ran["unpriced"], ran["tokens"] > 500) == ("done", 0, {}, True)
    assert ran["result"].strip()


@needs_ollama
def test_a_schema_that_it_cannot_meet_fails_the_node_and_says_so(bench, ollama):
    impossible = {"type": "object", "properties": {"n": {"type": "integer", "minimum": 2, "maximum": 1}}}
    counter = {"id": "a", "skillMarkdown": "Be brief.", "outputSchema": impossible | {"required": ["n"]}}
    ran = bench.run(design(counter, taskDescription="How many legs has a cat?"))
    print(ran["nodes"])
    assert (ran["status"], ran["result"], "schema" in ran["nodes"][0]["error"]) == ("failed", None, True)


@needs_ollama
def test_a_design_that_is_nonsense_is_not_written(bench, ollama):
    done = bench.command("swarm", "design", "Compare two teas", "-o", "made.json")
    print(done.stderr)
    assert (done.returncode, (bench.home / "made.json").exists()) == (2, False)
    assert "the model gave no usable design" in done.stderr


@pytest.mark.skipif(not PLAYWRIGHT_MCP, reason="PLAYWRIGHT_MCP is not set")
def test_playwrights_server_still_has_the_page_at_the_next_call(bench):
    flags = ["--headless", "--isolated", "--no-sandbox", "--host", "127.0.0.1", "--allowed-hosts", "*"]
    port = serve(
        bench, lambda port: [PLAYWRIGHT_MCP, *flags, "--executable-path", os.environ["CHROMIUM"], "--port", str(port)]
    )
    config = bench.saved({"mcpServers": {"web": {"url": f"http://127.0.0.1:{port}/mcp"}}}, "mcp.json")
    visit, look = "mcp__web__browser_navigate", "mcp__web__browser_snapshot"
    bench.api.pages = {"/one": (200, {"page": "of the agent"}), "/two": (200, {"page": "of the tool nodes"})}
    bench.script(a=[call(visit, url=f"{bench.api.url}/one"), call(look), say("Seen.")])
    nodes = (
        agent("a", tools=[visit, look]),
        {"id": "visit", "type": "tool", "tool": visit, "arguments": {"url": f"{bench.api.url}/two"}},
        {"id": "look", "type": "tool", "tool": look},
    )
    ran = bench.run(design(*nodes, edges=["visit look"]), "--mcp-config", config)
    assert "of the agent" in bench.results("a")[1][1]
    assert "of the tool nodes" in node_of(ran, "look")["result"]
