"""Each kind of provider, played by the stand-in."""

import json

import pytest

from testkit.claude_cli import KEY
from testkit.standin_api import standin_api
from tests.support.scripts import say
from tests.support.swarms import agent, call, design, tool
from watcher.swarm.services.models import _listed_model

SETTINGS = "/api/swarm-settings"
# Nothing may ask a cloud's metadata service for credentials.
CLOUDS = {
    "bedrock": {
        "CLAUDE_CODE_USE_BEDROCK": "1",
        "ANTHROPIC_BEDROCK_BASE_URL": "{url}",
        "AWS_ENDPOINT_URL": "{url}",
        "AWS_REGION": "us-east-1",
        "AWS_PROFILE": "work",
        "AWS_EC2_METADATA_DISABLED": "true",
        "ANTHROPIC_MODEL": "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    },
    "vertex": {
        "CLAUDE_CODE_USE_VERTEX": "1",
        "ANTHROPIC_VERTEX_BASE_URL": "{url}/v1",
        "ANTHROPIC_VERTEX_PROJECT_ID": "a-project",
        "CLOUD_ML_REGION": "global",
        "CLAUDE_CODE_SKIP_VERTEX_AUTH": "1",
        "METADATA_SERVER_DETECTION": "none",
        "ANTHROPIC_MODEL": "claude-sonnet-4-5@20250929",
    },
}


def test_a_gateway_gets_the_model_the_headers_and_the_limits_of_the_environment(bench):
    bench.variables |= {
        "ANTHROPIC_MODEL": "house-model",
        "ANTHROPIC_CUSTOM_HEADERS": "X-Team: tea\nX-Cost-Centre: 7",
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS": "2000",
    }
    bench.script(a=[say("Done.")])
    bench.run(design(agent("a")))
    [request] = bench.api.requests
    assert (request.body["model"], request.body["max_tokens"]) == ("house-model", 2000)
    assert (request.headers["x-team"], request.headers["x-cost-centre"]) == ("tea", "7")


@pytest.mark.parametrize("cloud", CLOUDS)
def test_a_cloud_needs_no_key_lists_its_models_and_keeps_its_variables_from_commands(bench, cloud):
    variables = {name: value.format(url=bench.api.url) for name, value in CLOUDS[cloud].items()}
    bench.variables |= variables | {"ANTHROPIC_API_KEY": ""}
    (bench.home / ".aws").mkdir()
    (bench.home / ".aws/credentials").write_text("[work]\naws_access_key_id=MADEUP\naws_secret_access_key=made-up\n")
    bench.script(a=[call("Bash", command="env"), say("Done.")])
    bench.serve()
    bench.start(design(agent("a", tools=["Bash"])))
    asking = bench.seen(lambda execution: execution["nodes"][0]["permission"] or execution["status"] == "failed")
    assert asking["nodes"][0]["error"] is None
    bench.do("allow", pending_id=asking["nodes"][0]["permission"]["id"])
    ran = bench.ended()
    assert (ran["result"], ran["unpriced"], ran["cost_usd"] > 0) == ("Done.", {}, True)
    request, (_, seen) = bench.requests("a")[0], bench.results("a")[0]
    assert request.body["model"] == variables["ANTHROPIC_MODEL"]
    assert ("Credential=MADEUP/" in request.headers.get("authorization", "")) == (cloud == "bedrock")
    assert ("PATH=" in seen, [name for name in variables if f"{name}=" in seen]) == (True, [])
    assert (bench.home / ".aws/credentials").exists()
    tested = bench.ok("POST", f"{SETTINGS}/test")
    assert (tested["provider"], any("claude-opus" in model["id"] for model in tested["models"])) == (cloud, True)


def play_ollama(api, context_tokens):
    tags = [{"name": "tiny:latest"}, {"name": "big:cloud", "remote_host": "https://ollama.com:443"}]
    loaded = [{"name": "tiny:latest", "context_length": context_tokens}]
    api.pages = {"/api/tags": (200, {"models": tags}), "/api/generate": (200, {}), "/api/ps": (200, {"models": loaded})}


def test_ollama_is_free_and_nothing_goes_anywhere_else(bench):
    play_ollama(bench.api, 8192)
    with standin_api({}) as proxy:
        bench.variables |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"), proxy.url)
        bench.serve()
        bench.ok("PUT", SETTINGS, {"provider": "ollama", "address": bench.api.url, "model": "tiny"})
        listed = bench.ok("POST", f"{SETTINGS}/test")["models"]
        bench.script(a=[call("Glob", pattern="*"), say("Done.")])
        long = agent("long", inputMappings=[{"from": "user_input", "to": "Task"}], skillMarkdown="<long>")
        bench.start(design(agent("a", tools=["Glob"]), agent("far", model="big:cloud"), budgetUsd=0.0001))
        ran = bench.ended()
        bench.start(design(long, taskDescription="word " * 20_000))
        too_long = bench.ended()["nodes"][0]["error"]
        assert (proxy.connections, bench.api.keys) == (0, {"Bearer ollama"})
    assert listed == [{"id": "tiny:latest", "name": "tiny:latest", "rates": [0, 0, 0, 0]}]
    assert (ran["cost_usd"], ran["unpriced"], ran["nodes"][0]["result"]) == (0, {}, "Done.")
    assert ran["nodes"][1]["error"] == "Ollama has no model big:cloud on its own machine. It has tiny:latest"
    assert "context of 8,192 tokens is full" in too_long


def test_a_socks_proxy_in_the_environment_breaks_nothing(bench, demo):
    bench.variables["all_proxy"] = "socks5://127.0.0.1:1"
    assert bench.run(design(tool("a", "add", a=1, b=2)), *bench.mcp_config(demo))["result"] == 3
    bench.serve()
    # This one is sent to the proxy, which is not there.
    bench.ok("PUT", SETTINGS, {"provider": "openrouter", "address": "http://provider.invalid", "key": "a-made-up-key"})
    assert bench.ask("POST", f"{SETTINGS}/test")[1]["message"] == "the provider cannot be reached"


def test_a_gateway_need_not_list_models_and_a_403_is_not_called_a_wrong_key(bench):
    bench.serve()
    bench.ok("PUT", SETTINGS, {"provider": "gateway", "address": bench.api.url, "key": "a-gateway-token"})
    assert (bench.ok("POST", f"{SETTINGS}/test")["models"], bench.api.keys) == ([], {"Bearer a-gateway-token"})
    bench.ok("PUT", SETTINGS, {"key": ""})
    assert bench.ok("POST", f"{SETTINGS}/test")["provider"] == "gateway"
    assert KEY not in str(bench.api.keys)
    bench.api.pages["/v1/models"] = 403, (why := {"error": "Not in your region"})
    assert bench.ask("POST", f"{SETTINGS}/test")[1]["message"].endswith(
        f"403 for /v1/models?limit=1000: {json.dumps(why)}"
    )


def test_openrouters_price_rises_for_a_long_request():
    overrides = [{"min_prompt_tokens": 200_000, "prompt": "0.000004", "completion": "0.000009"}]
    model = _listed_model(
        {"id": "a", "pricing": {"prompt": "0.000002", "completion": "0.000006", "overrides": overrides}}
    )
    assert [model.rates_at(size) for size in (199_999, 200_000)] == [(2e-6, 2e-6, 2e-6, 6e-6), (4e-6, 4e-6, 4e-6, 9e-6)]
