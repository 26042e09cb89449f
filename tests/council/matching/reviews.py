"""Two small files, and three model-written reviews of each in the shape of real ones.

A row is (defect, severity, line, title, description). Rows with one defect are one finding.
"""

ACCOUNTS = """\
import hashlib, os, random, sqlite3
SECRET = "dev-secret-change-me"

def get_user(name):
    conn = sqlite3.connect("app.db")
    cur = conn.cursor()
    cur.execute(f"SELECT * FROM users WHERE name = '{name}'")
    return cur.fetchone()

def login(name, password):
    user = get_user(name)
    digest = hashlib.md5(password.encode()).hexdigest()
    if digest == user[2]:
        token = str(random.randint(0, 999999))
        print("login", name, password, token)
        return token

def delete_user(name):
    conn = sqlite3.connect("app.db")
    conn.execute("DELETE FROM users WHERE name = '" + name + "'")
    os.system("rm -rf /srv/home/" + name)
"""

ACCOUNTS_REVIEWS = {
    "ana": [
        ("sql-get", "CRITICAL", 7, "SQL injection in get_user",
         "The name is interpolated into the query with an f-string. It comes straight from login, "
         "so an anonymous caller controls it. A UNION lets them return a row with any hash."),
        ("md5", "HIGH", 12, "Passwords are hashed with unsalted MD5",
         "login hashes the password with MD5 and no salt. A leaked users table can be cracked in "
         "minutes on a GPU. Equal passwords also give equal digests."),
        ("timing", "MEDIUM", 13, "Digest comparison is not constant-time",
         "login compares the digest with user[2] using ==. The comparison stops at the first byte "
         "that differs. An attacker can measure this to learn the stored hash."),
        ("token", "HIGH", 14, "Session token is guessable",
         "The token comes from random.randint and has only a million values. The generator is not "
         "cryptographic. An attacker can enumerate every token and take over a session."),
        ("shell", "CRITICAL", 21, "Shell injection in delete_user",
         "The name is concatenated into a command for os.system. A name with a semicolon runs any "
         "command as the service. An attacker only has to register such a name."),
        ("secret", "MEDIUM", 2, "Hard-coded secret",
         "SECRET is a literal in the source. Anyone who can read the repository has it. It cannot "
         "be rotated without a release."),
    ],
    "ben": [
        ("leak", "MEDIUM", 5, "Connection is never closed in get_user",
         "Each call opens a new sqlite3 connection and returns without closing it. Under load the "
         "process runs out of file descriptors. Every login goes through this path."),
        ("sql-get", "CRITICAL", 7, "User lookup builds its query from raw input",
         "get_user formats name into the SELECT statement. Input such as ' OR 1=1 -- changes the "
         "meaning of the SQL. This bypasses authentication and exposes the users table."),
        ("none", "MEDIUM", 13, "login crashes for an unknown user",
         "get_user returns None when no row matches. login then indexes user[2] and raises "
         "TypeError. The caller gets a 500 where it should get a failed login."),
        ("log", "HIGH", 15, "Password and token are written to the log",
         "login prints the plaintext password and the new session token. Standard output is "
         "collected in production. Anyone with access to the logs can sign in as that user."),
        ("sql-delete", "CRITICAL", 20, "SQL injection in delete_user",
         "The name is concatenated into the DELETE statement. A name such as ' OR '1'='1 deletes "
         "every user. An attacker only has to get such a name passed in."),
    ],
    "cy": [
        ("sql-get", "HIGH", 7, "Unparameterised SELECT allows injection",
         "The query is assembled with string formatting. An attacker who supplies a crafted name "
         "can run arbitrary SQL. Use a placeholder and pass the name as a parameter."),
        ("md5", "HIGH", 12, "Weak password hashing",
         "MD5 is a fast hash and is unsuitable for passwords. There is no salt, so rainbow tables "
         "apply. Use argon2 or bcrypt."),
        ("token", "HIGH", 14, "Insecure randomness for authentication tokens",
         "random is a Mersenne Twister and its output can be predicted. Six digits are also few "
         "enough to brute-force. Generate the session token with the secrets module."),
        ("log", "MEDIUM", 15, "Credentials leak through a debug print",
         "The print call outputs the password in plaintext on each successful login. It will end "
         "up in log files. Remove it."),
        ("commit", "HIGH", 19, "delete_user never commits",
         "The DELETE runs in an implicit transaction on this connection. Nothing calls commit, so "
         "it is rolled back. The user stays in the table while their home folder is removed."),
        ("shell", "CRITICAL", 21, "Arbitrary command execution through os.system",
         "name reaches the shell unescaped. Metacharacters let an attacker execute commands, and "
         "../ removes other folders. Use shutil.rmtree on a validated path."),
        ("leak", "LOW", 5, "Database connections leak",
         "get_user opens a connection and a cursor and closes neither. They stay open until they "
         "are collected. Use a context manager."),
    ],
}  # fmt: skip

ORDERS = """\
import requests
CACHE = {}

def total(items, discounts=[]):
    discounts.append(seasonal())
    price = 0.0
    for i in range(1, len(items)):
        price += items[i].price * items[i].count
    return price - sum(discounts)

def charge(order):
    for attempt in range(5):
        try:
            reply = requests.post(URL, json=order, verify=False)
            CACHE[order["id"]] = reply.json()
            return True
        except Exception:
            continue
    return True
"""

ORDERS_REVIEWS = {
    "ana": [
        ("default", "HIGH", 4, "Mutable default argument accumulates discounts",
         "The default list is created once and shared between calls. Each call to total appends "
         "another seasonal discount. Orders get cheaper the longer the process runs."),
        ("first", "HIGH", 7, "The first item is never billed",
         "The loop starts at index 1. items[0] is skipped, so the total is too low for every "
         "order. An order with one item costs nothing."),
        ("tls", "HIGH", 14, "TLS verification is turned off for payments",
         "requests.post is called with verify=False. Anyone on the network path can pose as the "
         "payment gateway. They can read the order and forge the reply."),
        ("true", "CRITICAL", 19, "charge reports success after every attempt failed",
         "When all five attempts raise, the function falls through to return True. The caller "
         "treats the order as paid. Goods ship with no payment."),
    ],
    "ben": [
        ("default", "HIGH", 5, "total mutates its shared default list",
         "discounts.append changes the default argument, which persists across calls. The "
         "seasonal discount is applied once more each time. It also changes a caller's own list."),
        ("float", "MEDIUM", 6, "Money is summed as a float",
         "price is a binary float. Rounding errors build up over the items of an order. The total "
         "can be off by a cent, so use Decimal."),
        ("double", "HIGH", 12, "Retries can charge the customer twice",
         "The POST is retried up to five times with no idempotency key. If the gateway took the "
         "payment and the reply was lost, the next attempt charges again. It is paid twice."),
        ("timeout", "MEDIUM", 14, "The payment request has no timeout",
         "requests.post waits for ever by default. A stalled payment gateway blocks the worker. "
         "The retry loop never gets to run."),
        ("cache", "MEDIUM", 15, "CACHE grows without bound",
         "Every reply is stored under its order id and never evicted. Memory grows with each "
         "charge. A long-running process will be killed."),
    ],
    "cy": [
        ("first", "HIGH", 7, "Off-by-one in the loop over items",
         "range(1, len(items)) leaves out the first element. Its price is missing from the total. "
         "Iterate over items directly."),
        ("negative", "MEDIUM", 9, "The total can be negative",
         "Discounts are subtracted with no lower bound. A small order with a large discount gives "
         "a negative price. That would be sent to the gateway as a refund."),
        ("tls", "HIGH", 14, "Certificate checks are disabled",
         "verify=False accepts any certificate. A man in the middle can intercept payment data. "
         "Remove the flag so that TLS is verified."),
        ("timeout", "MEDIUM", 14, "requests.post can hang",
         "No timeout is passed. If the gateway stops answering, charge blocks indefinitely. Pass "
         "a timeout of a few seconds."),
        ("status", "HIGH", 16, "A declined payment counts as paid",
         "The status code of the reply is never checked. A 402 with a JSON body is cached and "
         "charge returns True. Call raise_for_status first."),
        ("true", "HIGH", 19, "Exhausted retries still return True",
         "After the last failed attempt the loop ends and charge returns True. Callers cannot "
         "tell failure from success. Raise the last error."),
    ],
}  # fmt: skip
