"""Masks what looks like a secret in text. Best effort: it knows shapes and names, not meanings."""

import re
from pathlib import Path

from detect_secrets.plugins import (
    aws,
    azure_storage_key,
    basic_auth,
    discord,
    github_token,
    gitlab_token,
    mailchimp,
    pypi_token,
    sendgrid,
    slack,
    square_oauth,
    stripe,
    telegram_token,
    twilio,
)

MASK = "[redacted]"

# Of detect-secrets' detectors, those whose patterns match the secret itself and in linear time.
_DETECTORS = (
    aws.AWSKeyDetector,
    azure_storage_key.AzureStorageKeyDetector,
    discord.DiscordBotTokenDetector,
    github_token.GitHubTokenDetector,
    gitlab_token.GitLabTokenDetector,
    mailchimp.MailchimpDetector,
    pypi_token.PypiTokenDetector,
    sendgrid.SendGridDetector,
    slack.SlackDetector,
    square_oauth.SquareOAuthDetector,
    stripe.StripeDetector,
    telegram_token.TelegramBotTokenDetector,
    twilio.TwilioKeyDetector,
)
_TOKEN_SHAPES = (
    *(pattern.pattern for detector in _DETECTORS for pattern in detector().denylist),
    r"sk-[A-Za-z0-9_-]{20,}",
    r"[rs]k_test_\w{10,}",
    r"(?:gh[pousr]_|github_pat_|npm_|hf_)[A-Za-z0-9_]{20,}",
    r"xox[a-z]-[\w-]{10,}",
    r"AIza[\w-]{30,}",
    r"eyJ[\w-]{8,4000}+\.[\w-]{8,}+\.?[\w-]*",
)
# A token begins a word, or follows an escaped line break or a colour code. It is masked to its end.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=[0-9\[]m))"
_TOKEN = re.compile(rf"{_START}(?:{'|'.join(_TOKEN_SHAPES)})[\w-]*", re.ASCII)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]++|-(?!----))*+(?:-----END [A-Z0-9 ]{0,40}-----)?"
)
_NAME = r"(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret)[_-]?key|_pwd|_pass|密码|密钥)"
_VALUE = r"""(?:\\?"([^"\\\n]{1,500})|'([^'\n]{1,500})|([^\s"'\\,;&=，。]{4,500}))"""
SECRET_NAME = re.compile(rf"(?:{_NAME}|authorization)\Z", re.IGNORECASE)
# In each of these the first group that matched is the secret.
_NAMED = (
    re.compile(
        rf"""{_NAME}\\?["']?[ \t]{{0,8}}(?:[:=：是]|=>|:=)[ \t]{{0,8}}{_VALUE}""",
        re.IGNORECASE,
    ),
    re.compile(rf"--(?:[a-z]{{1,20}}-)?{_NAME} ([^\s-]\S{{3,500}})|password is ([^\s,;]{{4,200}})", re.IGNORECASE),
    re.compile(r"(?:Bearer|(?i:authorization)\W{1,6}(?:Basic|(?i:token|bearer))) ([\w.~+/=-]{8,})", re.ASCII),
    *basic_auth.BasicAuthDetector().denylist,
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}+@(?:[A-Za-z0-9-]{1,63}+\.){1,8}[A-Za-z]{2,24}\b", re.ASCII)
_ANY_HOME = r"(?<![\w.])(?:/home/|/Users/|[A-Z]:\\{1,2}Users\\{1,2})[^\s/\\\"'`:;,)<>]{1,64}"
# The same, as Claude Code spells it in the name of a project's folder.
_ANY_DASHED_HOME = r"(?<![\w-])(?:-home-|-Users-|[A-Z]--Users-)[A-Za-z0-9]{1,64}"


class Masker:
    def __init__(self) -> None:
        self.count = 0
        own = str(Path.home()).rstrip("/\\")
        homes = [rf"(?<![\w.]){re.escape(form)}(?![\w])" for form in (own, re.sub(r"\W|_", "-", own)) if len(own) > 1]
        self._home = re.compile("|".join([*homes, _ANY_HOME, _ANY_DASHED_HOME]))

    def _in_place(self, match: re.Match[str]) -> str:
        group = match.lastindex or 0
        if match[group].startswith(MASK[:-1]):
            return match[0]
        self.count += 1
        return match[0][: match.start(group) - match.start()] + MASK + match[0][match.end(group) - match.start() :]

    def mask(self, text: str) -> str:
        if len(text) < 5:
            return text
        for pattern in (_PRIVATE_KEY, _TOKEN):
            text, count = pattern.subn(MASK, text)
            self.count += count
        for pattern in _NAMED:
            text = pattern.sub(self._in_place, text)
        text, addresses = _EMAIL.subn(MASK, text) if "@" in text else (text, 0)
        text, homes = self._home.subn("~", text)
        self.count += addresses + homes
        return text

    def mask_json(self, value: object, name: str = "", depth: int = 0) -> object:
        if isinstance(value, str):
            if value and SECRET_NAME.search(name):
                self.count += 1
                return MASK
            return self.mask(value)
        if depth > 200:
            return None
        if isinstance(value, dict):
            # Pixels are not text: masking a chance match would only break the image.
            kept = ("data", "base64") if value.get("type") == "base64" or "base64" in value else ()
            return {self.mask(k): v if k in kept else self.mask_json(v, k, depth + 1) for k, v in value.items()}
        return [self.mask_json(item, name, depth + 1) for item in value] if isinstance(value, list) else value
