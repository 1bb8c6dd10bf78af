"""A seeded, model-labelled set for redaction: lines that hold a secret, and lines that only look as if they did."""

import base64
import random
import re
from collections.abc import Iterator
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

# «p» is a password, «w» one of plain letters, and «aN», «hN», «uN», «dN», «bN» are N generated characters: letters and
# digits, hex, upper case and digits, digits, base64. «l» is a login with a password, in base64, «g» a group of
# four letters, and «n» a PIN.
SECRETS = {
    "vendor": [
        *("sk-ant-api03-«a80»", "sk-proj-«a48»", "ghp_«a36»", "github_pat_«a22»_«a59»", "glpat-«a20»", "AKIA«u16»"),
        *("whsec_«a32»", "ya29.«a90»", "hvs.«a24»", "sk_live_«a24»", "SG.«a22».«a43»", "AIza«a35»", "npm_«a36»"),
        *("xoxb-«d11»-«d12»-«a24»", "XOXB-«d11»-«d12»-«u24»", "hf_«a34»", "dop_v1_«h64»", "shpat_«h32»", "key-«h32»"),
        *("gsk_«a52»", "lin_api_«a40»", "tskey-auth-«a30»", "dckr_pat_«a27»", "eyJ«a20».eyJ«a40».«a43»", "«h32»-us12"),
        *("https://api.telegram.org/bot«d9»:AA«a33»/getMe", "https://hooks.slack.com/services/T«u8»/B«u8»/«a24»"),
        *("https://discord.com/api/webhooks/«d18»/«a68»", "AccountName=shop;AccountKey=«b86»==;", "$2b$12$«a53»"),
        *("AWS_Pw_Of_Ci => '«h40»'", "Then use «a40» as the second half"),
    ],
    "named": [
        *('DB_PASSWORD="«p»"', "export PGPASSWORD=«p»", "password: «p»", "  pass: «p»", "secret_key_base: «h64»"),
        *("SECRET_KEY = '«a40»'", 'const apiKey = "«a32»";', '{"client_secret": "«a30»"}', "OPENAI_KEY=«a24»"),
        *("aws_secret_access_key = «b40»", "Server=db;Uid=app;Pwd=«p»;Port=5", 'env["API_KEY"] = "«h32»"'),
        *('password: str = "«p»"', "<password>«p»</password>", "**Password:** «p»", "密码：«p»。", "MYSQL_PWD=«w»"),
        *('<add key="ApiToken" value="«a20»"/>', "define('DB_PASSWORD', '«p»');", "| password | «p» |"),
        *('os.getenv("API_TOKEN", "«h32»")', "${REDIS_PASSWORD:-«p»}", "//npm.example/:_authToken=«h36»"),
        *('{\\"password\\":\\"«p»\\"}', "spring.datasource.password=«w»", "  password: «w»", "X-Api-Key: «h32»"),
        *("- name: DB_PASSWORD\n  value: «p»", '    7\t- name: API_TOKEN\n    8\t  value: "«a20»"', "requirepass «w»"),
        *('{"name": "SMTP_PASS", "value": "«p»"}', '{"auths": {"ghcr.io": {"auth": "«l»"}}}', "token: |\n  «a30»"),
        *("data:\n  dsn: «b24»\nkind: Secret", "kind: Secret\nstringData:\n  login: «p»\n", "ENV API_TOKEN «a20»"),
        *("machine h.example login ci password «w»", "machine h.example\n  login ci\n  password «w»"),
        *("\x1b[01;31m\x1b[KAPI_KEY\x1b[m\x1b[K=«a20»", 'token := "«h40»"', "GITHUB_TOKEN_CI=«h40»"),
    ],
    "prose": [
        *("The token is «h32».", "my password is «p», thanks", "the API key is `«a24»`", "The password is «w»."),
        *("Log in with password «p» and go on", "the password for the admin user is «p»", "the secret was «a20»"),
        'I set the passphrase to "«p»"',
    ],
    "login": [
        *('get(url, auth=("admin", "A«a11»7"))', 'new NetworkCredential("svc", "7«a11»X")', "log in as admin / Q«a9»4"),
        *('var jwtKey = []byte("«a24»")', 'variable "db_password" {\n  default = "«p»"\n}', 'psk="«w»"'),
        *("Unseal Key 1: «a44»", "A temporary password is generated for root@localhost: «p»", "-Dsonar.login=«h40»"),
    ],
    "address": [
        *("postgres://app:«p»@db/shop", "redis://:«p»@cache:6379", "https://«h40»@git.example/a.git"),
        *("https://«a20»:x-oauth-basic@git.example", "https://h.example/?a=1&access_token=«a30»&b=2"),
        *("https://h.example/m?key=«a24»", "https://b.example/f?sv=1&sig=«a40»", "app:«a12»@tcp(db:3306)/shop"),
        *("db:5432:shop:app:«p»", "postgres://app:a@b/«p»@db:5432/shop"),
    ],
    "header": [
        *("curl -H 'Authorization: Bearer «a30»'", "Authorization: Basic «l»", "authorization: token «h40»"),
        *("set-cookie: sid=«a24»; Path=/; HttpOnly", "Cookie: theme=dark; _app=«h32»", '"Authorization": "«a32»"'),
        *("curl -b 'login=«a20»' h.example", "< Set-Cookie: PHPSESSID=«h26»"),
    ],
    "command": [
        *("docker login -u ci -p «p» ghcr.io", "sshpass -p '«p»' ssh h", "redis-cli -h cache -a «p» ping"),
        *("mysql -u root -p«p» shop", "curl -u ci:«p» h.example", "aws configure set aws_secret_access_key «b40»"),
        *("deploy --token «a20» --yes", "app --password=«w»", "echo «a16» | docker login --password-stdin"),
        *("echo '«p»' | sudo -S ls", "gh secret set DEPLOY --body «a20»", "htpasswd -b users ci «p»"),
        *("mongosh -u ci \\\n  -p «p»", "sqlcmd -U sa -P '«p»'", "ALTER USER app WITH PASSWORD '«p»';"),
        *("CREATE USER app IDENTIFIED BY '«w»';", "keytool -list -storepass «w»", "openssl rsa -passin pass:«p»"),
        *("kubectl create secret generic s --from-literal=password=«w»", "git config github.token «h40»"),
    ],
    "private key": [
        "-----BEGIN RSA PRIVATE KEY-----\n«b64»\n«b64»\n«b14»==\n-----END RSA PRIVATE KEY-----",
        '"-----BEGIN PRIVATE KEY-----\\n«b64»\\n«b20»\\n-----END PRIVATE KEY-----\\n"',
        "     1\t-----BEGIN OPENSSH PRIVATE KEY-----\n     2\t«b70»\n     3\t«b30»",
        "+-----BEGIN EC PRIVATE KEY-----\n+«b64»\n+«b16»\n+-----END EC PRIVATE KEY-----",
        "    12\t«b64»\n    13\t«b64»\n",
    ],
    "person": ["Author: A <«w»@mail.example>", "写信给«w»@mail.example。", "/home/«w»/shop", "C:\\Users\\«w»\\shop"],
    "passphrase": [
        *('JWT_SECRET="«w» «w» «w»"', "secret: '«w» «w» «w»'", "SMTP_PASS=«g» «g» «g» «g»", 'API_KEY="«w» «w»"'),
        *("export DB_PASSWORD=«w» «w» «w» # mine", "  password: «w» «w» «w»", 'DB_PASSWORD="My «w» has a password"'),
        *('{"client_secret": "«w» «w»"}', 'password: "Correct «w» «w»"', "smtp_pass = «w» «w»", "PASSWORD=«p» «w» «w»"),
        *('echo "SMTP_PASS=«w» «w» «w»" >> .env', ".env:3:SESSION_SECRET=«w» «w»", 'The secret is "«w» «w» «w»".'),
        *("the app password is «g» «g» «g» «g», try it", "Password=«w» «w»;Port=5", "app --secret '«w» «w»'"),
        *("     4\tMNEMONIC=«w» «w» «w» «w»\r\n     5\tA=1", "- name: APP_SECRET\n  value: «w» «w»"),
    ],
    "PIN": [
        *("PIN=«n»", "ADMIN_PIN: '«n»'", '{"pinCode": "«n»"}', "My PIN is «n».", "unlock --pin «n»", "userPin = «n»"),
        *("The PIN for the door is «n»", "**PIN:** «n»", "PIN码：«n»", "PIN code «n»", "otp=«n»"),
    ],
    "table": [
        "| User | Password | Role |\n|---|---|---|\n| ann | «p» | admin |\n| bo | `«w»` | guest |",
        " id | login | password\n----+-------+---------\n  1 | ann   | «p»\n  2 | bo    | «w» «w»\n(2 rows)",
        "+---+-----+\n| user | API Key |\n+---+-----+\n| ann | «a24» |\n+---+-----+",
        "┌──┬──┐\n│ User │ PIN │\n├──┼──┤\n│ ann │ «n» │\n├──┼──┤\n│ bo │ «n» │\n└──┴──┘",
        *('name,password,note\r\nann,"«w», «w»",\r\nbo,«p»,x', "user;Passwort;pwd\nann;-;«w»", "id|token\n1|«h32»"),
        *("     1\tuser\tpassword\n     2\tann\t«p»", "+user,password\n+ann,«w»", "用户 | 密码\n--|--\n安 | «p»"),
        "USER      PASSWORD     ROLE\nann       «p»   admin\nbo        «w» guest",
        "<tr><th>User</th> <th>Password</th></tr>\n<tr><td>ann</td><td><code>«w»</code></td></tr>",
        "INSERT INTO users (id, made, password) VALUES (1, now(), '«w»'),\n  (2, NULL, crypt('«p»', gen_salt('bf')));",
    ],
}
HARMLESS = [
    *("logo@2x.svg", "icon@3x.png", "git@github.com:shop/api.git", "ssh deploy@build.example uptime", "react@18.2.0"),
    *("scp a.txt ci@build.example:/srv", "@types/node@20.1.0-beta.rc", "+@pytest.mark.slow", "getty@tty1.service"),
    *("const token = await getToken();", "token = self.token", "token = tokens[0]", "password = request.password"),
    *("password: string;", "token: Optional[str] = None", "secret = os.environ['SECRET']", "apiKey: config.apiKey,"),
    *("const token = new Token(text)", "password=password,", "if token == other:", "token = result", "key: 'Enter'"),
    *("API_KEY=$API_KEY", "TOKEN=${{ secrets.TOKEN }}", "PASSWORD=<your password>", "API_KEY=your_api_key_here"),
    *("TOKEN=$(cat token.txt)", "PASSWORD_FILE=/run/secrets/db", "PWD=/work/shop", "max_tokens: 4096", "pass: 12"),
    *("--- PASS: TestLogin2 (0.01s)", "The password is incorrect.", "The token is expired", "uses 30 tokens"),
    *("Enter your password: </label>", "<b>token:</b> none", "a Bearer token is needed", 'label: "Password"'),
    *('"password": "Enter a password"', "docker run -p 8080:80 web", "mkdir -p build/out", "mysql -u root -p shop"),
    *("docker login --password-stdin ghcr.io", "http://localhost:3000/a@b", "postgres://app:${PASS}@db/shop"),
    *("commit «h40»", "sha256:«h64»", "integrity sha512-«b86»==", "toolu_01«a22»", "msg_01«a22»", "dist/index-«a8».js"),
    *("«h8»-«h4»-«h4»-«h4»-«h12»", "task-notification-for-the-long-running-job", "src/home/page.tsx", "/home/$USER"),
    *("use_GetUserProfileV2QueryResultHandler", "primary_key=True", "STORAGE_KEY = 'shop-settings'", "key={item.id}"),
    *('"jsonwebtoken": "^9.0.2"', '{"token": "identifier"}', 'errors.password = "Required"', "GET /home/feed"),
    *("The secret is base64-encoded", "/etc/passwd:root:x:0:0", 'connect(db, "shop2", "db1.example")'),
    *("Cookie: theme=dark", "token_type: bearer", "nextPageToken: «a20»", "credentials: 'same-origin'", "auth: true"),
    *("-----BEGIN CERTIFICATE-----\n«b64»\n«b64»\n-----END CERTIFICATE-----", "APPLICATIONS_AND_SERVICES"),
    *('if "-----BEGIN PRIVATE KEY-----" in text:\n    return check(text)', "Co-Authored-By: C <noreply@shop.example>"),
    *("LED_PIN = 13", "pin 18.2.0", "spin: 1000", "Pinned 2026-03-02", "mapping: 40960", 'secret: "Client secret"'),
    *(
        "    token: The value to send",
        "    password: Used to sign in.",
        "token: invalid or expired",
        "pass: two of three",
    ),
    *(
        'password: "Must be 8 characters"',
        "TOKEN=$TOKEN npm test",
        "def f(\n    name, password,\n    first, second,\n)",
    ),
    "| Field | Type |\n|---|---|\n| password | text |\n| email | varchar |",
    "| Token | Use |\n|---|---|\n| `--color-text` | prose |\n| IDENTIFIER | names |",
    "| Service | Password |\n|---|---|\n| mail | required |\n| db | $DB_PASSWORD |",
]

_ALPHABETS = {"a": ascii_letters + digits, "h": "0123456789abcdef", "u": ascii_uppercase + digits, "d": digits}
_ALPHABETS["b"] = _ALPHABETS["a"] + "+/"
_WORDS = ("Winter", "otter", "Maple", "hunter", "Velvet", "quartz")


class Sample(NamedTuple):
    kind: str  # '' for a harmless one
    text: str
    secrets: list[str]


def _generated(code: str, rng: random.Random) -> str:
    if code == "w":
        return "".join(rng.choices(ascii_lowercase, k=8)) + "x"
    if code in ("g", "n"):
        return "q" + _generated("w", rng)[:3] if code == "g" else f"{rng.randrange(31, 99)}{rng.randrange(11, 99)}"
    if code == "l":
        return base64.b64encode(f"ci:{_generated('p', rng)}".encode()).decode()
    if code == "p":
        word, number = rng.choice(_WORDS), rng.randrange(10, 9999)
        return rng.choice([f"{word}{number}", f"{word}-{number}!", f"{word}_{number}x", f"q7{_generated('a10', rng)}"])
    return "".join(rng.choices(_ALPHABETS[code[0]], k=int(code[1:])))


def _filled(kind: str, template: str, rng: random.Random) -> Sample:
    pieces = re.split("[«»]", template)
    pieces[1::2] = [_generated(code, rng) for code in pieces[1::2]]
    # Of a webhook or a bot's token, the numbers before it are only names.
    secrets = [
        piece
        for piece in pieces[1::2]
        if (kind != "vendor" or not piece.isdigit()) and not (len(piece) == 8 and piece.isupper())
    ]
    return Sample(kind, "".join(pieces), secrets if kind else [])


def samples(seed: int) -> Iterator[Sample]:
    rng = random.Random(seed)
    for kind, templates in (*SECRETS.items(), ("", HARMLESS)):
        yield from (_filled(kind, template, rng) for template in templates)
