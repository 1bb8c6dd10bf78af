"""What a provider says of its models, their prices and the account's balance."""

from contextlib import suppress

import httpx2
from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.base.fields import Json, as_count, as_object, as_objects, as_text
from watcher.model.preview import one_line
from watcher.pricing.rates import Rates
from watcher.swarm.services.access import Access
from watcher.swarm.services.http import client_for
from watcher.swarm.spending import FREE

_SECONDS = 15
_LOADING_SECONDS = 600
_OPENROUTER_RATES = ("prompt", "input_cache_write", "input_cache_read", "completion")


class Model(Struct):
    id: str
    name: str
    rates: Rates | None = None
    long_rates: dict[int, Rates] = {}  # for a request with at least that many tokens of input
    context_tokens: int | None = None  # where Claude Code would not know it

    def rates_at(self, input_tokens: int) -> Rates | None:
        reached = [least for least in self.long_rates if least <= input_tokens]
        return self.long_rates[max(reached)] if reached else self.rates


async def _ask(access: Access, path: str, body: Json | None = None, seconds: float = _SECONDS) -> Json:
    headers = access.headers | {"anthropic-version": "2023-06-01"}
    try:
        async with client_for(access.address, headers=headers, timeout=seconds) as http:
            response = await http.request("GET" if body is None else "POST", access.address + path, json=body)
        if response.status_code == 401:
            raise Refusal("the provider refused the key (401)", "wrong_key")
        if response.status_code != 200:
            words = one_line(access.without_key(response.text[:10_000]))
            code = "missing" if response.status_code == 404 else "provider"
            raise Refusal(f"the provider answered {response.status_code} for {path}: {words}", code)
        return as_object(response.json())
    except (httpx2.HTTPError, httpx2.InvalidURL):
        if access.provider == "ollama":
            raise Refusal("Ollama cannot be reached; start it with: ollama serve", "provider") from None
        raise Refusal("the provider cannot be reached", "provider") from None
    except ValueError:
        raise Refusal("the provider did not answer with JSON; check its address", "provider") from None


def _rates(pricing: Json) -> Rates | None:
    try:
        rates = tuple(float(pricing.get(name) or pricing["prompt"]) for name in _OPENROUTER_RATES)
    except (KeyError, ValueError, TypeError):
        return None
    return rates if all(0 <= rate < 1 for rate in rates) else None  # a router's are -1


def _listed_model(listed: Json) -> Model:
    model_id = as_text(listed.get("id"))
    pricing = as_object(listed.get("pricing"))
    long_rates = {}
    for override in as_objects(pricing.get("overrides")):
        least_tokens = as_count(override.get("min_prompt_tokens"))
        rates = _rates(pricing | override)
        if least_tokens and rates:
            long_rates[least_tokens] = rates
    context_tokens = None if "claude" in model_id else as_count(listed.get("context_length")) or None
    name = as_text(listed.get("name") or listed.get("display_name")) or model_id
    return Model(model_id, name, _rates(pricing), long_rates, context_tokens)


async def _ollama_models(access: Access) -> list[Model]:
    """Gives the models that Ollama runs on its own machine, and none of its cloud."""
    listed = as_objects((await _ask(access, "/api/tags")).get("models"))
    return [
        Model(name, name, FREE) for one in listed if (name := as_text(one.get("name"))) and not one.get("remote_host")
    ]


async def list_models(access: Access) -> list[Model]:
    """Gives the provider's models that can call tools. A gateway need not list any."""
    if access.provider == "ollama":
        return await _ollama_models(access)
    try:
        listed = await _ask(access, "/v1/models" if access.provider == "openrouter" else "/v1/models?limit=1000")
    except Refusal as why:
        if why.code == "missing" and access.provider == "gateway":
            return []
        raise
    return [
        _listed_model(one)
        for one in as_objects(listed.get("data"))
        if as_text(one.get("id")) and "tools" in (one.get("supported_parameters") or ["tools"])
    ]


async def _ollama_model(access: Access, name: str | None) -> Model | None:
    local = {model.id: model for model in await _ollama_models(access)}
    if (model := local.get(name or "") or local.get(f"{name}:latest")) is None:
        if name and name.endswith("cloud") and access.is_from_environment:  # the user's own variables ask for that
            return None
        listed = one_line(", ".join(local)) or "none yet; get one with: ollama pull NAME"
        if not name:
            raise Refusal(f"Ollama needs a model, from the settings or ANTHROPIC_MODEL. It has {listed}")
        raise Refusal(f"Ollama has no model {name} on its own machine. It has {listed}")
    # Only a model that is loaded has a context size. Without a prompt, this just loads it.
    await _ask(access, "/api/generate", {"model": model.id, "stream": False}, _LOADING_SECONDS)
    for loaded in as_objects((await _ask(access, "/api/ps")).get("models")):
        if loaded.get("name") == model.id:
            model.context_tokens = as_count(loaded.get("context_length")) or None
    return model


async def model_named(access: Access, name: str | None) -> Model | None:
    """Gives what the provider knows of the model beyond Claude Code. It refuses one that cannot work."""
    if access.provider == "ollama":
        return await _ollama_model(access, name)
    if access.provider != "openrouter":
        return None
    if not name:
        raise Refusal("OpenRouter needs a model: set one for the swarm or for this node")
    if model := next((one for one in await list_models(access) if one.id == name), None):
        return model
    raise Refusal(f"OpenRouter lists no model {name} that calls tools")


async def balance(access: Access) -> float | None:
    """Gives the dollars that are left at OpenRouter.

    That is the account's credit, which only a management key may see, or else what is left of this key's own limit.
    """
    if access.provider != "openrouter":
        return None
    left = as_object((await _ask(access, "/v1/key")).get("data")).get("limit_remaining")
    amounts = [left] if isinstance(left, int | float) else []
    with suppress(Refusal, KeyError, TypeError):
        credit = as_object((await _ask(access, "/v1/credits")).get("data"))
        amounts.append(credit["total_credits"] - credit["total_usage"])
    return min(amounts, default=None)
