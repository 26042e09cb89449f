"""This module holds our own rules for secrets: those that Kingfisher misses, and the commonest that
it finds.

Every search starts from a literal, which is what keeps Python's regular expressions fast. Rules
work on UTF-8 bytes, where lowering the case moves no offset.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int
    kind: str


_KEY_SHAPES = [
    (kind, re.compile(pattern))
    for kind, pattern in [
        ("aws-key-id", rb"A(?:KIA|SIA)[A-Z0-9]{16}(?![A-Za-z0-9])"),
        ("google-key", rb"AIza[\w-]{35,}"),
        ("api-key", rb"sk-(?:(?:ant|proj|or|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{20,})"),
        ("api-key", rb"xai-[A-Za-z0-9]{40,}"),
        ("api-key", rb"gsk_[A-Za-z0-9]{40,}"),
        ("github-token", rb"gh[pousr]_[A-Za-z0-9]{30,}"),
        ("github-token", rb"github_pat_\w{40,}"),
        ("gitlab-token", rb"glpat-[\w-]{20,}"),
        ("huggingface-token", rb"hf_[A-Za-z0-9]{30,}"),
        ("npm-token", rb"npm_[A-Za-z0-9]{36,}"),
        ("pypi-token", rb"pypi-AgE[\w-]{50,}"),
        ("slack-token", rb"xox[abeprs]-\d[A-Za-z0-9-]{15,}"),
        ("slack-webhook", rb"hooks\.slack\.com/services/T[\w/]{20,}"),
        ("stripe-key", rb"sk_(?:live|test)_[A-Za-z0-9]{16,}"),
        ("jwt", rb"eyJ[\w-]{10,2000}+\.eyJ[\w-]{10,}+\.[\w-]{10,}"),
    ]
]
# A prefix in the middle of a word, as in `task-…`, starts no key. An escaped `\n` is no word.
_INSIDE_WORD = re.compile(rb"(?<=[A-Za-z0-9])(?<!\\[nrt])(?<!%[0-9A-F]{2})")

KEY_MATERIAL = re.compile(rb"[A-Za-z0-9+/]{32}")
_PRIVATE_KEY = re.compile(
    rb"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    rb"(?:(?>(?:[^-]|-(?!----)){0,20000})-----END [A-Z0-9 ]{0,50}-----"
    rb"|(?:(?>(?:\\[nr]|[^A-Za-z0-9]){1,20})[A-Za-z0-9+/=]{16,}+)+)"  # One that was cut short.
)
_ADDRESS_PASSWORDS = {
    b"://": re.compile(
        rb"://[^\s:/@\"'`\[]{0,200}+(?:@[\w.-]{1,100}(?!:\d+\W))?:([^\s/\"'`]{1,200})@[\w\[${]"
    ),
    b"@tcp(": re.compile(rb":([^\s:\"'`]{1,200})@tcp\("),  # As Go's MySQL driver writes it.
    b"jdbc:oracle:": re.compile(rb"jdbc:oracle:\w+:\w+/([^\s@\"'`]{1,200})@"),
}
_AUTHORIZATION = re.compile(
    rb"authorization[\"'\]]{0,2} ?[:=,] ?f?[\"'`]?(?:bearer|basic|token) ([\w.~+/=-]{12,})"
)

_AFTER_NAME = (
    rb"(?:[_-]?(?:key|base|value|prod|live|\d)){0,3}(?:\\?[\"'])?\]?"
    rb"(?:: ?(?:&?str|string|bytes|final))?"
    rb"(?P<sign>[ \t]{0,40}(?::=|\?=|=>|<-(?= )|=(?!=)|:(?!:))[ \t]{0,40}| is )"
    rb"(?:[bru@]?(?P<quote>\\?[\"']|`)(?P<quoted>[^\n]{0,500}?)(?<!\\)(?P=quote)"
    rb"|(?P<bare>[^\s\"'`,;]{4,500}+))"
)
_NAMES = [
    ("password", rb"pass(?:word|wd|phrase|(?<=[_.-]pass)|(?<=requirepass))"),
    ("password", rb"pw(?:d(?<=[a-z_;]pwd)|(?<=[a-z0-9][_.-]pw)(?!\d))"),
    ("secret", rb"secret"),
    ("token", rb"token(?<!page_token)(?<!pagetoken)(?<!continuation_token)"),
    (
        "api-key",
        rb"key(?:(?<=apikey)|(?<=api[_ -]key)|(?<=auth[_-]key)|(?<=accesskey)"
        rb"|(?<=(?:access|master|client)[_-]key)|(?<=accountkey)|(?<=privatekey)"
        rb"|(?<=(?:private|signing|license)[_-]key)|(?<=encryption[_-]key))",
    ),
]
# Any other syntax that puts a value next to its name, as in `getenv("DB_PASSWORD", "…")`.
_NEXT_VALUE = (
    rb"(?:[_-]?key)?"
    rb"(?>(?:[\s\"'()\[\]=:,>|?]|\\[\"']|</key>\s*<|(?<=\W)(?:value|default|string|or)\b){1,40})"
    rb"(?P<value>[^\s\"'`,;<(){}]{8,500}+)"
)
_NAMED = [
    (
        kind,
        re.compile(name),
        re.compile(rb"(?P<name>%b)%b" % (name, _AFTER_NAME)),
        re.compile(name + _NEXT_VALUE),
    )
    for kind, name in _NAMES
]
_UNNAMED_PASSWORDS = {
    word: re.compile(word + rest)
    for word, rest in [
        (b"identified by", _NEXT_VALUE),
        (b"auth", rb" ?= ?\([\"'][\w.@-]{1,60}[\"']" + _NEXT_VALUE),
        (b"securestring", _NEXT_VALUE),
        (
            b'variable "',
            rb"\w{0,60}password\" \{[^{}]{0,400}?\bdefault" + _NEXT_VALUE,
        ),  # Terraform.
    ]
}
# These names may be about something else, so the value must be assigned and look like a secret.
_ASSIGNED_VALUE = (
    rb"(?:\\?[\"'])?[\]*]{0,2}[ \t]{0,40}(?::[ \w\[\]|]{1,30}=|:?=>?|:(?!:))\*{0,2}[ \t]{0,40}"
    rb"(?:[\w:.]{0,20}(?:str|string|from)\()?(?:\\?[\"'`])?(?P<value>[^\s\"'`,;<(){}&]{8,500})"
)
_QUALIFIER = rb"(?:[_-](?!(?:id|address|hash|sha\d*)\b)[a-z0-9]{1,20}){0,3}"  # As in `_STAGING`.
_LOOSELY_NAMED = [
    (kind, re.compile(name + _ASSIGNED_VALUE))
    for kind, name in [
        ("password", rb"p(?:ass(?:(?:word|wd)%b|code|(?<!bypass))|wd?|sk)" % _QUALIFIER),
        ("secret", rb"secret" + _QUALIFIER),
        ("secret", rb"credentials?"),
        ("token", rb"token(?=[_-])" + _QUALIFIER),
        ("token", rb"auth(?:orization)?"),
        ("token", rb"sig(?<=[?&;-]sig)(?:nature)?(?==)"),
        (
            "api-key",
            rb"key(?:(?<=api[_-]key)%b|(?<=client-key)-data|(?<=[a-z_?&-]key)"
            rb"(?<!public[_-]key)(?<!publickey)(?<!pub_key)(?<!pubkey)(?<!publishable_key)"
            rb"(?<!publishablekey))" % _QUALIFIER,
        ),
    ]
]
# A password that is plain from where it stands, though it has no quotes.
_ARGUMENT = rb"(?:\\?(?P<quote>[\"']))?(?P<value>(?(quote)[^\n\"']|[^\s\"'`;|)]){4,200})"
_OPTION = rb"\b(?:[^\n|;&]|\\\r?\n){0,200}? "  # The same command, up to one of its options.
_ARGUMENTS = {
    word: re.compile(word + rest + _ARGUMENT)
    for word, rest in [
        (b"sshpass", rb"(?: -v)? -p ?"),
        (b"mysql", rb"\w{0,10}" + _OPTION + rb"-p"),
        (b"mongo", rb"(?:sh|dump|restore|import|export)" + _OPTION + rb"-p ?"),
        (b" login", _OPTION + rb"-p "),
        (b"redis-cli", _OPTION + rb"-a "),
        (b"sqlcmd", _OPTION + rb"-P ?"),
        (b"ldap", rb"[a-z]{1,10}" + _OPTION + rb"-w "),
        (b"curl", _OPTION + rb"(?:-u|--user) ?(?:\\?[\"'])?[^\s:\"'\[]{1,100}:"),
        (b"-pass", rb"(?:word|wd|phrase)? "),
        (b"-storepass", rb" "),
        (b"requirepass", rb" "),
        (b"_PASS", rb"(?:WORD)?(?: |[\"']?(?:\r?\n|\\n) *value: )"),
    ]
}
_TOKENS = {
    b"bearer ": re.compile(rb"bearer (?P<value>[\w.~+/=-]{16,})"),
    b"authorization": re.compile(rb"authorization: [a-z]{1,20} (?P<value>[\w.~+/=-]{16,})"),
    b"://": re.compile(rb"://(?P<value>[\w-]{16,200})@"),
}
_COOKIES = re.compile(rb"cookies?(?:\\?[\"'])?\]?(?: ?[:=,]| \\?[\"'])([^\n]{16,4000})")
_COOKIE = re.compile(
    rb"(?:=|[\"']: ?\\?[\"']|(?<==) ?\\?[\"'])(?P<value>[\w.%+/:|~-]{16,}=*)(?![\w(=])"
)
# A constant such as `MAILGUN_KEY` may name anything, so only a random value counts.
_ANY_KEY = re.compile(rb"_KEY(?<!PUBLIC_KEY)(?<!PUBLISHABLE_KEY)" + _NEXT_VALUE)
_SWITCH = re.compile(rb"(?=[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z])")
PLACEHOLDER = re.compile(
    rb"\$(?:[{(].*|[A-Za-z_]+|[A-Z0-9_]+)|.*\$\{.*|.*\{\{.*|[#%]?\{.*\}|<.*>|%\(?\w*\)?[s%]|[*xX.]*"
    rb"|\[REDACTED\]"
)
# A label, a variable's name, a path or an address: about a secret, and not one.
_REFERENCE = re.compile(
    rb"[A-Z]+\d?(?:_[A-Z0-9]+)+|(?:\w+://|\.{0,2}/[a-z]+/|~/).*|(?i:(?:[a-z]+[ _.-])*"
    rb"(?:new|old|current|confirm)?(?:pass(?:word|wd)?|secret|token|(?:api)?key)s?\d?:? ?)"
)
_CODE = re.compile(
    rb"[-*&!@:]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_]\w*)+|[\w.:!&*$]*[(\[{<].*"
    rb"|[a-z]+\d?(?:_[a-z]+\d{0,3})+|\w*(?:Key|Token|Password|Secret)(?:[A-Z][a-z]+)*"
)
_VOCABULARY = re.compile(
    rb"(?i)(?:u?int|float|bytes|base|sha|md|utf|aes|argon|pbkdf|[hre]s|oauth|ed)-?\d+[a-z-]*\d{0,3}"
    rb"|string|bytes|boolean|number|object|unknown|undefined|required|optional|hashed|none|null|true|false"
    rb"|0x[0-9a-f]{1,8}"
)
_EXPRESSION = re.compile(rb"[_.+*/\\]|->|::")
_DATE_OR_PATH = re.compile(rb"\d{4}-\d\d-\d\d.*|[\w.-]+/[\w./-]+\.[a-z]{2,5}")
_MIXED = re.compile(rb"(?=.*\d)(?=.*[A-Za-z])")
_SEPARATOR = re.compile(rb"&\w+=|\\n")
# Past this, `token:token:…` is a run of assignments. To judge each with all its successors is slow.
_MOST_NESTED = 8
_SHELL_NAME = re.compile(rb"[A-Z0-9_]+=")


def find(data: bytes) -> Iterator[Span]:
    """Yield where secrets stand in `data`. Spans may overlap, and specific rules come first."""
    for kind, shape in _KEY_SHAPES:
        for match in shape.finditer(data):
            if not _INSIDE_WORD.match(data, match.start()):
                yield Span(*match.span(), kind)
    for match in _PRIVATE_KEY.finditer(data):
        if KEY_MATERIAL.search(match[0]):
            yield Span(*match.span(), "private-key")
    for match in _matches(_ADDRESS_PASSWORDS, data):
        if not PLACEHOLDER.fullmatch(match[1]):
            yield Span(*match.span(1), "password")
    yield from _arguments(data)
    lowered = data.lower()
    for match in _AUTHORIZATION.finditer(lowered):
        if not _REFERENCE.fullmatch(data, *match.span(1)):
            yield Span(*match.span(1), "token")
    yield from _labelled(data, lowered)
    yield from _neighbours(data, "api-key", _ANY_KEY.finditer(data))


def _labelled(data: bytes, lowered: bytes) -> Iterator[Span]:
    for kind, name, assignment, neighbour in _NAMED:
        if first := name.search(lowered):
            yield from _assigned(data, lowered, kind, assignment, first.start())
            yield from _neighbours(data, kind, neighbour.finditer(lowered, first.start()))
    yield from _neighbours(data, "password", _matches(_UNNAMED_PASSWORDS, lowered))
    for kind, rule in _LOOSELY_NAMED:
        yield from _neighbours(data, kind, rule.finditer(lowered), is_assigned=True)
    yield from _neighbours(data, "token", _matches(_TOKENS, lowered))
    for header in _COOKIES.finditer(lowered):
        yield from _neighbours(data, "cookie", _COOKIE.finditer(lowered, *header.span(1)))


def _matches(rules: dict[bytes, re.Pattern[bytes]], data: bytes) -> Iterator[re.Match[bytes]]:
    for word, rule in rules.items():
        if word in data:
            yield from rule.finditer(data)


def _arguments(data: bytes) -> Iterator[Span]:
    """A bare word may be prose about the option, unless the option takes nothing but a password."""
    for match in _matches(_ARGUMENTS, data):
        value, start = _unescaped(match["value"]).rstrip(b".,"), match.start("value")
        is_sure = match[0].startswith(b"sshpass") or (len(value) >= 6 and _MIXED.match(value))
        if is_sure and not (value.startswith((b"-", b"$", b"<")) or _is_no_secret(value)):
            yield Span(start, start + len(value), "password")


def _unescaped(value: bytes) -> bytes:
    """Inside a JSON string, a value ends at the escape of a line break or of a quote."""
    return value.partition(b"\\n")[0].rstrip(b"\\")


def _is_no_secret(value: bytes) -> bool:
    return any(rule.fullmatch(value) for rule in (PLACEHOLDER, _REFERENCE, _VOCABULARY))


def _neighbours(
    data: bytes, kind: str, matches: Iterator[re.Match[bytes]], *, is_assigned: bool = False
) -> Iterator[Span]:
    for start, end in (match.span("value") for match in matches):
        value = _unescaped(data[start:end])
        is_quoted = data[start - 1] in b"\"'>"
        is_literal = is_quoted or (is_assigned and _is_setting(data, start, start + len(value)))
        if _is_secret_neighbour(value, kind, is_quoted=is_literal):
            yield Span(start, start + len(value), kind)


def _is_setting(data: bytes, start: int, end: int) -> bool:
    """Tell whether a bare value stands as in a shell script or YAML, and not as in a program."""
    is_code = data[start - 2 : start] == b"= " or _EXPRESSION.search(data, start, end)
    return not is_code and data[end : end + 1] in b" \t\r\n\"'`\\"


def _is_secret_neighbour(value: bytes, kind: str, *, is_quoted: bool) -> bool:
    """Only its look shows it to be a secret: random, or for a password, a string with a digit."""
    if not _MIXED.match(value) or b"[" in value or b"=" in value.rstrip(b"="):
        return False
    if _is_no_secret(value):
        return False
    is_random = len(value) >= 16 and len(_SWITCH.findall(value)) >= len(value) / 4
    is_ordinary = _CODE.fullmatch(value) or _DATE_OR_PATH.fullmatch(value)
    return is_random or (is_quoted and kind == "password" and not is_ordinary)


def _assigned(
    data: bytes, lowered: bytes, kind: str, assignment: re.Pattern[bytes], position: int
) -> Iterator[Span]:
    while match := assignment.search(lowered, position):
        # A harmless value may hold the next assignment, as in a query string.
        position = match.end("sign")
        start, end = match.span("quoted") if match["quote"] else _bare_span(match)
        value = data[start:end]
        if len(value) < 4 or PLACEHOLDER.fullmatch(value) or _REFERENCE.fullmatch(value):
            continue
        judge = _is_secret_string if match["quote"] else _is_secret_word
        if not _VOCABULARY.fullmatch(value) and judge(value, kind, match, data):
            yield Span(start, end, kind)


def _bare_span(match: re.Match[bytes]) -> tuple[int, int]:
    value, name = match["bare"], match["name"]
    if parted := _SEPARATOR.search(value):
        value = value[: parted.start()]
    if value.count(name) > _MOST_NESTED:
        value = value.partition(name)[0]
    start = match.start("bare")
    return start, start + len(value.rstrip(b".:)]}"))


def _is_secret_string(value: bytes, kind: str, match: re.Match[bytes], data: bytes) -> bool:
    if value != value.strip() or value[:1] in b"+,.)":
        return False  # The code between two strings, as in `"password=" + word + "&"`.
    if match["sign"] == b" is " or match["quote"] == b"`":
        return _is_secret_word(value, kind, match, data)
    if b" " in value:
        is_message = b"pass" in value.lower() or value[:1].isupper()
        return kind == "password" and b"=" in match["sign"] and not is_message
    if kind == "token":
        return len(value) >= 8 and bool(_MIXED.match(value) or len(value) >= 24)
    return kind == "password" or len(value) >= 8


def _is_secret_word(value: bytes, kind: str, match: re.Match[bytes], data: bytes) -> bool:
    """Without quotes a value is usually a variable, so it needs more to count as a secret."""
    is_random = len(value) >= 20 and len(re.findall(rb"\d[A-Za-z]", value)) >= 3
    if _CODE.fullmatch(value) and not (is_random and b"(" not in value and b"[" not in value):
        return False
    if _MIXED.match(value):
        return len(value) >= (6 if kind == "password" else 12)
    ends_line = data[match.end() : match.end() + 1] in b"\r\n"
    if _SHELL_NAME.fullmatch(data, match.start(), match.end("sign")):
        return len(value) >= 6 and (ends_line or kind == "password")
    is_yaml = match["sign"] == b": " and ends_line and (value.islower() or value.isdigit())
    return kind == "password" and is_yaml and len(value) >= 6
