"""This module decides which of the daemon's variables a subprocess gets, and finds its program."""

import os
import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import urlsplit

from councild.model.base import Problem
from councild.model.config import RuntimeConfig
from councild.platform import processes
from councild.runtimes import loopback, registry

COMMON = (
    processes.HOME,
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TMPDIR", "TZ", "LANG", "LC_*", "XDG_*_HOME"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("http_proxy", "https_proxy", "all_proxy", "no_proxy"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"),
)
KEYRING = ("DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR")
REFERENCE = re.compile(r"\$\$|\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)\}")


def build(config: RuntimeConfig, environ: Mapping[str, str]) -> dict[str, str]:
    spec = registry.spec(config)
    logins = select(environ, spec.logins)
    if config.subscription:  # A key would win over the login, and be billed past every budget.
        logins = {name: value for name, value in logins.items() if not name.endswith("_API_KEY")}
    if name := config.api_key_env:
        key = require(name, environ)
        logins[name if name in logins else spec.key_variable or name] = key
    if config.base_url and spec.url_variable:
        logins[spec.url_variable] = config.base_url
    env = select(environ, COMMON) | logins | expand(config.env, environ)
    return env | past_proxy(config, env)


def past_proxy(config: RuntimeConfig, env: Mapping[str, str]) -> dict[str, str]:
    """The variables that keep what is meant for this machine from a proxy, if one is set."""
    if not any(name.upper() in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY") for name in env):
        return {}
    names = ("NO_PROXY", "no_proxy")  # Programs differ in which of them they read.
    given = ",".join(env.get(name, "") for name in names).replace(",", " ").split()
    urls = [*select(env, ["*_BASE_URL"]).values(), *(s.url for s in config.mcp_servers.values())]
    ours = [str(urlsplit(url).hostname) for url in urls if url and loopback.is_loopback(url)]
    hosts = ["*"] if "*" in given else dict.fromkeys([*given, *loopback.HOSTS, *ours])
    return dict.fromkeys(names, ",".join(hosts))


def select(environ: Mapping[str, str], patterns: Iterable[str]) -> dict[str, str]:
    return {name: environ[name] for p in patterns for name in environ if fnmatchcase(name, p)}


def expand(settings: Mapping[str, str], environ: Mapping[str, str]) -> dict[str, str]:
    """Fill in `$NAME` and `${NAME}`. `$$` is a dollar sign."""

    def fill(match: re.Match[str]) -> str:
        return "$" if match[0] == "$$" else require(match[1] or match[2], environ)

    return {name: REFERENCE.sub(fill, value) for name, value in settings.items()}


def require(name: str, environ: Mapping[str, str]) -> str:
    if not environ.get(name):
        raise Problem(f"{name} is not set. Export it where councild runs.")
    return environ[name]


def executable(config: RuntimeConfig, env: Mapping[str, str]) -> str:
    """The absolute path of the runtime's program, so that no workspace can supply its own."""
    usual = registry.spec(config).executable or config.kind
    name = config.command[0] if config.command else config.executable or usual
    if found := processes.find(os.path.expanduser(name), env.get("PATH", os.defpath)):
        return str(Path(found).absolute())
    cause = "is not an executable file" if os.path.dirname(name) else "was not found on PATH"
    setting = "command" if config.command else "executable"
    raise Problem(f"{name} {cause}. Install it, or give its full path as `{setting}`.")
