"""How the model is reached: by what the settings say, or else by the variables that Claude Code documents."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.swarm.extra import IMPORTING, require_extra
from watcher.swarm.services.settings import Provider, SwarmSettings, origin_of, stored_settings

_ADDRESSES: dict[Provider, str] = {
    "anthropic": "https://api.anthropic.com",
    "openrouter": "https://openrouter.ai/api",
    "ollama": "http://127.0.0.1:11434",
}
_OLLAMA_PORT = 11434
_OLLAMA_KEY = "ollama"  # Claude Code wants a key, even for Ollama or a gateway that needs none
_MODEL_VARIABLES = ("ANTHROPIC_DEFAULT_", "ANTHROPIC_SMALL_FAST_MODEL", "ANTHROPIC_CUSTOM_HEADERS")
_SECRET_ENDINGS = ("_KEY", "_TOKEN", "_TOKEN_BEDROCK")


class Cloud(Struct, frozen=True):
    """A provider that Claude Code logs in to by itself."""

    switch: str  # the variable that chooses it
    prefixes: tuple[str, ...]  # of its other variables
    login_folder: str  # below the home folder


CLOUDS: dict[Provider, Cloud] = {
    "bedrock": Cloud(
        "CLAUDE_CODE_USE_BEDROCK", ("AWS_", "ANTHROPIC_BEDROCK_", "CLAUDE_CODE_SKIP_BEDROCK_AUTH"), ".aws"
    ),
    "vertex": Cloud(
        "CLAUDE_CODE_USE_VERTEX",
        (
            *("ANTHROPIC_VERTEX_", "VERTEX_REGION_", "CLOUD_ML_REGION", "CLAUDE_CODE_SKIP_VERTEX_AUTH"),
            *("GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_", "GCLOUD_PROJECT", "METADATA_SERVER_DETECTION"),
        ),
        ".config/gcloud",
    ),
}


class Access(Struct, frozen=True):
    provider: Provider
    variables: dict[str, str]  # for Claude Code; no command of an agent gets them
    model: str | None = None
    is_from_environment: bool = False

    @property
    def address(self) -> str:
        return self.variables.get("ANTHROPIC_BASE_URL", "")

    @property
    def headers(self) -> dict[str, str]:
        """Gives the headers with which Claude Code would call the address."""
        headers = {}
        for line in self.variables.get("ANTHROPIC_CUSTOM_HEADERS", "").splitlines():
            name, colon, value = line.partition(":")
            if colon:
                headers[name.strip().lower()] = value.strip()
        if token := self.variables.get("ANTHROPIC_AUTH_TOKEN"):
            return {"authorization": f"Bearer {token}"} | headers
        return {"x-api-key": self.variables.get("ANTHROPIC_API_KEY", "")} | headers

    @property
    def login_folders(self) -> list[str]:
        return [CLOUDS[self.provider].login_folder] if self.provider in CLOUDS else []

    @property
    def credential_files(self) -> list[Path]:
        names = ("GOOGLE_APPLICATION_CREDENTIALS", "AWS_SHARED_CREDENTIALS_FILE", "AWS_WEB_IDENTITY_TOKEN_FILE")
        return [Path(self.variables[name]) for name in names if self.variables.get(name)]

    def without_key(self, words: str) -> str:
        """Gives the words with every secret of the provider masked."""
        secrets = [value for name, value in self.variables.items() if name.endswith(_SECRET_ENDINGS)]
        for secret in (*secrets, *self.headers.values()):
            if len(secret) > len(_OLLAMA_KEY):  # a shorter one is a placeholder, and may be a common word
                words = words.replace(secret, "[key]")
        return words


def _inherited(prefixes: tuple[str, ...]) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.startswith(prefixes)}


def _with_key(address: str, key: str, is_bearer: bool) -> dict[str, str]:
    return {
        "ANTHROPIC_BASE_URL": address.rstrip("/"),
        "ANTHROPIC_API_KEY": "" if is_bearer else key,
        "ANTHROPIC_AUTH_TOKEN": key if is_bearer else "",
    }


def _of_cloud(provider: Provider, model: str | None) -> Access:
    cloud = CLOUDS[provider]
    variables = _inherited(cloud.prefixes + _MODEL_VARIABLES) | {cloud.switch: "1"}
    if os.environ.get(f"CLAUDE_CODE_SKIP_{provider.upper()}_AUTH"):  # a gateway stands before it, and has its own key
        variables |= _inherited(("ANTHROPIC_AUTH_TOKEN",))
    return Access(provider, variables, model or os.environ.get("ANTHROPIC_MODEL"), is_from_environment=True)


def _provider_at(address: str, key: str) -> Provider:
    try:
        origin = origin_of(address)
    except Refusal as why:
        raise Refusal(f"ANTHROPIC_BASE_URL: {why}") from None
    if origin == _ADDRESSES["anthropic"]:
        return "anthropic"
    if address.startswith(_ADDRESSES["openrouter"]):
        return "openrouter"
    return "ollama" if key == _OLLAMA_KEY or urlsplit(address).port == _OLLAMA_PORT else "gateway"


def _from_environment(model: str | None) -> Access | None:
    for provider, cloud in CLOUDS.items():
        if os.environ.get(cloud.switch, "").strip().lower() in ("1", "true", "yes", "on"):
            return _of_cloud(provider, model)
    key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
    token = os.environ.get("ANTHROPIC_AUTH_TOKEN", "").strip()
    if not (key or token):
        return None
    address = os.environ.get("ANTHROPIC_BASE_URL", "").strip() or _ADDRESSES["anthropic"]
    variables = _inherited(_MODEL_VARIABLES) | _with_key(address, token or key, is_bearer=bool(token))
    model = model or os.environ.get("ANTHROPIC_MODEL")
    return Access(_provider_at(address, token or key), variables, model, is_from_environment=True)


def has_access_in_environment() -> bool:
    try:
        return _from_environment(None) is not None
    except Refusal:  # it is there but wrong, which its first use reports
        return True


def _from_settings(settings: SwarmSettings) -> Access | None:
    with IMPORTING:
        from watcher.swarm.services.keys import secret

    provider = settings.provider
    if provider in CLOUDS:
        return _of_cloud(provider, settings.model)
    key = secret("model") if settings.has_key else ""
    if provider in ("ollama", "gateway"):
        key = key or _OLLAMA_KEY
    if not key:
        return None
    variables = _with_key(settings.address or _ADDRESSES[provider], key, is_bearer=provider != "anthropic")
    return Access(provider, variables, settings.model)


def model_access() -> Access:
    """Gives the way to the model, from the settings or else the environment.

    The two are never mixed, so a key only ever goes to the address that came with it.
    """
    require_extra()
    settings = stored_settings()
    if access := _from_settings(settings) or _from_environment(settings.model):
        return access
    raise Refusal(
        "agents need a model: set ANTHROPIC_API_KEY, or choose a provider on the page /swarms", "no_model_key"
    )
