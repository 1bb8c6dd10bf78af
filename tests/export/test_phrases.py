"""A passphrase has no look of its own, so only where it stands tells it from other words."""

import re

import pytest

from tests.support.read import export

PHRASE = "otter walnut harbor"


def masked(log, text):
    log.finish(text)
    return export(log.path, "md", redact=True).decode()


@pytest.mark.parametrize(
    "place",
    [
        *('os.getenv("JWT_SECRET", "P")', "process.env.JWT_SECRET || 'P'", "define('DB_PASSWORD', 'P');"),
        *('password = """P"""', "const secret = `P`;", "<password>P</password>", "ALTER USER bob WITH PASSWORD 'P';"),
        *("DB_PASSWORD=${DB_PASSWORD:-P}", "ENV DB_PASSWORD P", 'openssl enc -aes-256-cbc -pass pass:"P"'),
        *("RECOVERY_PHRASE=P", "Seed phrase: P", "the passphrase is P", "App password: P"),
        "export GPG_PASSPHRASE=otter\\ walnut\\ harbor",
        "| User | Password (staging) |\n|---|---|\n| ann | P |\n",
        "COPY public.users (id, password) FROM stdin;\n1\tP\n",
    ],
)
def test_it_is_masked_whole(log, place):
    left = masked(log, re.sub(r"\bP\b", PHRASE, place))
    assert [word for word in PHRASE.split() if word in left] == []


@pytest.mark.parametrize(
    "text",
    [
        *('first_pass = "collect all symbols"', "We should pin 2048 as the size", "The password is stored with salt."),
        "| Test | Pass |\n|---|---|\n| cart | flaky |",
    ],
)
def test_other_words_stay(log, text):
    assert text in masked(log, text)
