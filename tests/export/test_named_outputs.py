"""Masking what a command prints when only the command says that it is a secret."""

import base64
import json

import pytest

from tests.support.read import export

PLAIN, ENCODED = "marzipan otter", base64.b64encode(b"marzipan").decode()


def redacted(log):
    return export(log.path, "md", redact=True).decode()


@pytest.mark.parametrize(
    ("command", "output"),
    [
        *(
            (command, PLAIN)
            for command in (
                *(
                    "echo $API_TOKEN",
                    'echo -n "${STRIPE_KEY:-none}"',
                    "printf '%s\\n' \"$PGPASSWORD\"",
                    "echo $env:API_TOKEN",
                ),
                *("printenv DB_PASSWORD", "cat /run/secrets/db_password", "sudo cat /run/secrets/postgres 2>/dev/null"),
                *("heroku config:get SECRET_KEY_BASE -a shop", "cd app && cat ~/.vault-token", "gh auth token"),
                *("kubectl -n shop get secret db -o jsonpath='{.data.pw}' | base64 -d; echo", "op read op://a/b/c"),
                *("docker exec db printenv POSTGRES_PASSWORD", "ssh box 'cat secrets/smtp.txt'", "pass show mail/ann"),
                *("grep DB_PASSWORD .env | cut -d= -f2", "jq -r .db.password config.json", "git config github.token"),
                *("aws configure get aws_secret_access_key", "vault kv get -field=value secret/shop"),
                *("gcloud secrets versions access latest --secret=shop", "terraform output -raw db_password"),
                *("python3 -c \"import os; print(os.environ['API_KEY'])\"", "echo $(cat api_token.txt)"),
            )
        ),
        ('echo "It is [$API_TOKEN], for $USER"', f"It is [{PLAIN}], for ann"),
        ("echo '== db =='; printenv DB_PASSWORD; ls", f"== db ==\n{PLAIN}\nREADME.md"),
        ("ls; echo $API_TOKEN; ls", "README.md\nmarzipan81xk\nREADME.md"),
        ("printenv DB_PASSWORD", "marzipan=="),
        ("kubectl get secret db -o json", json.dumps({"data": {"dsn": ENCODED}, "metadata": {"name": "README.md"}})),
        ("kubectl get secret db -o jsonpath={.data}", f"map[dsn:{ENCODED}]"),
        ("aws secretsmanager get-secret-value", json.dumps({"Name": "README.md", "SecretString": '{"a": "marzipan"}'})),
        ("vault kv get secret/shop", "==== Data ====\nKey    Value\n---    -----\nsmtp    marzipan"),
    ],
)
def test_it_is_masked_there_and_wherever_it_is_repeated(log, command, output):
    log.bash(command, "", output)
    log.finish(f"See README.md. I got {output}")
    left = redacted(log)
    assert ("marzipan" in left, "otter" in left, ENCODED in left, "See README.md" in left) == (
        False,
        False,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("command", "output"),
    [
        *(("echo ${#API_TOKEN}", "40"), ("echo ${API_TOKEN:+present}", "present"), ("echo $API_TOKEN | wc -c", "41")),
        *(("cat src/token.py", "import lexer"), ("cat /etc/passwd", "daemon"), ("echo $TOKEN_FILE", "tokenfile")),
        *(
            ('curl -H "Authorization: Bearer $TOKEN" shop', "healthy"),
            ("kubectl get secrets", "NAME  TYPE\nshop  Opaque"),
        ),
        *(("echo $TOKEN | docker login --password-stdin", "Login Succeeded"), ("grep -r password src", "binary")),
        *(
            ("cat /run/secrets/db", "cat: /run/secrets/db: No such file or directory"),
            ("heroku config:get REGION", "europe"),
        ),
        *(('echo "${API_TOKEN:-unset}"', "unset"), ("kubectl get secret db -o json | jq -r '.data | keys[]'", "smtp")),
        *(("heroku config:get API_TOKEN", "Couldn't find that app."), ("cat templates/reset_password.txt", "Dear Ann")),
        *(("T=$(gh auth token); make", "compiled"), ("echo $TOKEN > kept; ls", "listing")),
    ],
)
def test_other_output_stays(log, command, output):
    log.bash(command, "", output)
    assert json.loads(export(log.path, "json", redact=True))["masked"] == {}


def test_a_file_that_is_read_or_written_a_typed_command_and_a_short_value(log):
    log.read("secrets/db_password", "marzipan")
    log.result(log.call("Write", file_path="/srv/api_token.txt", content="liquorice\n"), "Written")
    log.prompt("<bash-input>echo $DB_PASSWORD</bash-input>")
    log.prompt("<bash-stdout>nougat&amp;nuts</bash-stdout><bash-stderr></bash-stderr>")
    log.bash("printenv DB_PASSWORD", "", "admin")
    log.finish("The admin page is up.")
    left = redacted(log)
    assert [word for word in ("marzipan", "liquorice", "nougat", "\nadmin\n") if word in left] == []
    assert "The admin page is up." in left


@pytest.mark.parametrize(
    "command",
    [
        *("cat < /run/secrets/db_password", "cd /run/secrets && cat db", "cat config/master.key", "echo $GH_PAT"),
        *("docker compose run --rm app printenv DB_PASSWORD", "heroku run printenv DB_PASSWORD"),
        *("netlify env:get DB_PASSWORD", "oc extract secret/db --to=-", "redis-cli CONFIG GET requirepass"),
        *("sops -d --extract '[\"db_password\"]' s.yaml", 'psql -tAc "select password from users"'),
        *('uv run python -c "print(settings.SECRET_KEY)"', "rails runner 'puts Rails.application.secret_key_base'"),
    ],
)
def test_it_is_masked_after_a_banner_too(log, command):
    log.bash(command, "", "Container db Running\nZebrarain54")
    left = redacted(log)
    assert ("Zebrarain54" in left, "Container db Running" in left) == (False, True)
