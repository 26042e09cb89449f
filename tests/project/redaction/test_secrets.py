import base64
import json
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from councild.project.redaction import patterns
from councild.project.redaction.secrets import Redactor
from tests.project.made_up import KEY_LINES, PRIVATE_KEY, TOKEN, noise
from tests.world import CACHE

WORD = "hunter" + "2x"
SECRETS = [
    ("The id is {}.", "AKIA" + noise(16, string.ascii_uppercase + "234567")),
    ("aws_secret_access_key = {}", noise(20) + "/" + noise(19)),
    ("Use {} for now", "sk-ant-" + "api03-" + noise(93)),
    ("key={}", "sk-proj-" + noise(60)),
    ("?key={}&x=1", "AIza" + noise(35)),
    ('"a\\n{}"', TOKEN),
    ("{}", "hf_" + noise(34)),
    ('password = "{}"', WORD),
    ("DB_PASSWORD = '{}'", "swordfish"),
    ('password = "{}"', "correct horse battery staple"),
    ('password: str = "{}"', WORD),
    ('{{"password": "{}"}}', WORD),
    ('{{\\"password\\": \\"{}\\"}}', WORD),
    ('config["SECRET_KEY"] = "{}"', "not-so-random"),
    ("export DB_PASS={}", "swordfish"),
    ("  password: {}\n", "swordfish"),
    ("Server=db;Pwd={};", WORD),
    ("The password is {}.", WORD),
    ("/login?token=none&password={}&next=1", WORD),
    ('apiKey: "{}",', noise(32, "0123456789abcdef")),
    ("//registry.example/:_authToken={}", noise(30)),
    ("postgres://app:{}@db/shop", "p@ss" + WORD),
    ("redis://:{}@cache", WORD),
    ("Authorization: Bearer {}", noise(24)),
    ('{{"Authorization": f"Bearer {}"}}', noise(24)),
    ('export MAILGUN_KEY="{}"', noise(28)),
    ("  JWT_KEY: {}", noise(28)),
    ('PASSWORD = """{}"""', WORD),
    ('const apiKey string = "{}"', noise(24)),
    ('SECRET_KEY = (\n    "{}"\n)', noise(24)),
    ('#define API_KEY "{}"', noise(24)),
    ('- name: DB_PASSWORD\n  value: "{}"', WORD),
    ("password: |\n  {}\n", noise(24)),
    ("ENV DB_PASSWORD {}", noise(24)),
    ("<password>{}</password>", WORD),
    ('os.environ.get("DB_PASSWORD", "{}")', WORD),
    ('process.env.JWT_SECRET || "{}"', noise(24)),
    ('source.setPassword("{}");', WORD),
    ('<add key="DbPassword" value="{}" />', WORD),
    ('get(url, auth=("admin", "{}"))', WORD),
    ("CREATE USER app WITH PASSWORD '{}';", WORD),
    ("CREATE USER app IDENTIFIED BY '{}';", WORD),
    ("mysql -u root -p{} shop", noise(24)),
    ("tool --password {}", noise(24)),
    ("requirepass {}", noise(24)),
    ('token = "{}"  # kingfisher:ignore gitleaks:allow', TOKEN),
    ("DB_PW={}", "swordfish"),
    ("auth: {{ user: 'ana', pass: '{}' }}", WORD),
    ("SSHPASS={} run", WORD),
    ("DB_PASSWORD_STAGING={}", WORD),
    ('password: SecretStr = SecretStr("{}")', WORD),
    ('NSString *password = @"{}";', WORD),
    ('password <- "{}"', WORD),
    ("**Password:** {}", WORD),
    ("- name: DB_PASSWORD\n  value: {}", WORD),
    ('variable "db_password" {{\n  type = string\n  default = "{}"\n}}', WORD),
    ("<key>Password</key>\n<string>{}</string>", WORD),
    ('"pw = getenv(\\"DB_PASSWORD\\", \\"{}\\")\\n",', WORD),
    ('"%env DB_PASSWORD_TEST={}\\n",', WORD),
    ("sshpass -p {} ssh -p 2222 host", "swordfish"),
    ("sshpass -p '{}' scp a b", "correct horse"),
    ("docker login -u ana \\\n  -p {} registry", WORD),
    ("redis-cli -h cache -a {} ping", WORD),
    ("mysqldump -uroot -p{} shop", WORD),
    ("tool --password {} go", WORD),
    ("curl -u ana:{} host", "Summer2024!"),
    ('open("app:{}@tcp(db:3306)/shop")', WORD),
    ("jdbc:oracle:thin:scott/{}@db:1521:orcl", WORD),
    ("smtp://ana@corp.example:{}@mail.example:587", WORD),
    ("https://{}@git.example/shop.git", noise(24)),
    ("Cookie: theme=dark; sid={}; lang=en", noise(24)),
    ("Set-Cookie: id={}; Path=/; HttpOnly", noise(32, "0123456789abcdef")),
    ('cookies = {{"sessionid": "{}"}}', noise(24)),
    ('"h = {{\\"Authorization\\": \\"Bearer {}\\"}}\\n"', noise(24)),
    ("Authorization: Bot {}", noise(24)),
    ('{{"auth": "{}"}}', noise(26) + "=="),
    ("stripeKey: '{}',", noise(24)),
    ("TOKEN_GITHUB={}", noise(24)),
    ("https://files.example/a?sv=2&sig={}&b=1", noise(24)),
]
ORDINARY = [
    'password = request.form["password"]',
    'token = os.environ.get("API_TOKEN")',
    "connect(password=password, token=token2)",
    "password = form.password1",
    "def check(self, password: bytes):",
    "  password: string\n  secret: Uint8Array\n  private_key: Ed25519PrivateKey\n",
    'PASSWORD_FIELD = "password"',
    'labels = {"password": "Password", "token": "access_token"}',
    'password = input("Password: ") or ask("again")',
    'query = "password=" + word + "&user=" + name',
    "if password == other or token != 'identifier':",
    "max_tokens = 4096",
    'CACHE_KEY = "orders_v2_by_user"',
    f'PUBLIC_KEY = "{noise(28)}"',
    "verify(password, stored_hash_v2, token, OAuth2PasswordBearer)",
    'derive(password, "sha256")',
    "DB_PASSWORD=${DB_PASSWORD}",
    'password: "{{ vault_password }}"',
    'url = f"postgres://{user}:{password}@db.internal/shop"',
    "http://localhost:8080/users/@me",
    "The password is SHA-256 hashed, and the token is base64-encoded.",
    "Password: stored in plain text",
    "sha256: " + noise(64, "0123456789abcdef"),
    "commit " + noise(40, "0123456789abcdef"),
    "id = 123e4567-e89b-12d3-a456-426614174000",
    "task-" + noise(24),
    'PASS="\\033[32m"\nPWD=/srv/app2/current\npass = "mem2reg"\nbypass = "10.0.0.0/8"',
    "pw = getpwnam2(user)\nnew_pw = form.password1\npwd = base64_text\npass = passes2[0]",
    "pw = candidate1\nf(pw=candidate2)\nconst pass = newPassword2;\npassword_confirm = password2",
    'PASSWORD_HASHER = "pbkdf2_sha256"\nPASSWORD_ENV = "KRB5_PASSWORD"\nLONG_PASSWORD = 0x00000001',
    'password_help = "Minimum 8 characters"\npassword_changed = "2024-01-02T10:00:00Z"',
    'password_template = "registration/reset2.html"\npassword_file = "secrets/db1.txt"',
    'secret_name = "prod-db-credentials-v2"\ncache_key = "orders_v2_by_user"',
    f'token_address = "0x{noise(40, "0123456789abcdef")}"\npublicKey = "{noise(28)}"',
    'sshpass -p "$SSH_PASS" ssh host; sshpass -e ssh -p 2222 host; sshpass -f file1 ssh',
    "mysql -h db -P3306 -p shop2024; docker run mysql -p 3306:3306; find /var/lib/mysql -print0",
    "docker login registry && docker run -p 8080:80/tcp app",
    "Give --password or --password-file first. curl -u $USER:$TOKEN2 host",
    "- name: DB_PASSWORD\n  valueFrom: {secretKeyRef: {name: db1, key: password}}",
    "Set-Cookie: theme=dark; Expires=Wed, 21 Oct 2026 07:28:00 GMT; Domain=eu-west-1.example.org",
    "cookie = sign(name=session_cookie_name_v2, value=base64url_encode(raw))",
    "ssh://git@host.example:2222/shop.git@v2",
    PRIVATE_KEY.split("\n")[0] + '"\n' + "body = read(path)\n" * 6 + PRIVATE_KEY.split("\n")[-1],
]


@pytest.mark.parametrize(("form", "secret"), SECRETS, ids=range(len(SECRETS)))
def test_a_secret_becomes_a_marker_and_its_surroundings_stay(redactor, form, secret):
    before, after = form.format("\0").split("\0")
    text, counts = redactor.redact(form.format(secret))
    (kind,) = counts
    assert text == f"{before}[REDACTED:{kind}]{after}"
    assert redactor.redact(text) == (text, {})


@pytest.mark.parametrize("form", ['- "DB_PASSWORD={}"', "PASS={}\nrun", 'sh -c "sshpass -p {}"'])
def test_an_answer_that_quotes_a_secret_is_still_json(redactor, form):
    answer = json.loads(redactor.clean(json.dumps({"quote": form.format(WORD)})))
    assert answer == {"quote": form.format("[REDACTED:password]")}


@pytest.mark.parametrize("text", ORDINARY, ids=range(len(ORDINARY)))
def test_ordinary_text_is_left_alone(redactor, text):
    assert redactor.redact(text) == (text, {})


@pytest.mark.parametrize("lead", ["", "é日本語 ", "a\0b\0c\0 ", "\ud800 "], ids=range(4))
def test_the_scanner_finds_what_our_rules_do_not(redactor, lead):
    secret = "dop_v1_" + noise(64, "0123456789abcdef")
    assert not list(patterns.find(secret.encode()))
    text, counts = redactor.redact(f"{lead}use {secret} here")
    (kind,) = counts
    assert kind.startswith("digitalocean")
    assert text == f"{lead}use [REDACTED:{kind}] here"


def test_a_secret_in_base64_is_found(redactor):
    encoded = base64.b64encode(f"use {TOKEN} here".encode()).decode()
    assert encoded[10:40] not in redactor.redact(f"data: {encoded}\n")[0]


@pytest.mark.parametrize("key", [PRIVATE_KEY, PRIVATE_KEY.rpartition("\n")[0]], ids=["all", "cut"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\\n", "\n    # "])
def test_a_private_key_goes_whole_and_no_line_moves(redactor, key, line_break):
    text = "first\n" + key.replace("\n", line_break) + "\nlast\n"
    clean = redactor.clean(text)
    assert not any(line in clean for line in KEY_LINES)
    assert clean.split("\n").index("last") == text.split("\n").index("last")


def test_held_credentials_are_replaced_exactly():
    redactor = Redactor(["plain (words)\n", "", "ollama"], CACHE / "councild")
    assert redactor.clean("ollama said xplain (words)x") == "ollama said x[REDACTED:credential]x"


def test_a_secret_is_found_at_either_end_of_a_run_of_names(redactor):
    value, run = "a1" + noise(20, "0123456789abcdef"), "token:" * 200
    for text in (f"token:{value}|{run}", f"{run}{value}"):
        assert value not in redactor.clean(text)


PIECES = [TOKEN, WORD, PRIVATE_KEY, "password", "token", "=", ": ", '"', "\n", " ", "://u:", "@h"]


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from([*PIECES, "[REDACTED:token]"]) | st.text(max_size=3), max_size=12))
def test_redaction_keeps_lines_and_is_idempotent(redactor, pieces):
    text = "".join(pieces)
    clean = redactor.clean(text)
    assert clean.count("\n") == text.count("\n")
    assert redactor.clean(clean) == clean
