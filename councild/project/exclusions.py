"""This module tells from a file's name alone whether it is private, generated or not text."""

import re
from collections.abc import Iterable
from fnmatch import translate

RECORDS = "council or version control records"
AGENT = "agent configuration"
CREDENTIALS = "credential file"
DEPENDENCIES = "dependencies"
BUILD = "build output"
BINARY = "binary"
MAYBE_SOURCE = ("build/", "dist/", "target/", "vendor/")


def _names(**globs: str) -> re.Pattern[str]:
    """Return one pattern for many lower-case names.

    The name of the group that matched tells the kind.
    """
    groups = (
        f"(?P<{kind}>{'|'.join(map(translate, names.split()))})" for kind, names in globs.items()
    )
    return re.compile("|".join(groups))


_PRIVATE = _names(
    sample=""".env.example .env.sample .env.template .env.dist example.env sample.env
        id_*.py id_*.[jt]s id_*.go id_*.r[sb] id_*.[ch] id_*.java""",
    records=".git .hg .svn .jj .council .outputs",
    agent=""".claude .codex .gemini .opencode .agents .cursor .cursorrules .mcp.json
        opencode.json opencode.jsonc claude.md agents.md gemini.md .geminiignore""",
    personal=".claude.json claude.local.md agents.override.md",
    credentials=""".env .env[._~-]* *.env .envrc .dev.vars .npmrc .yarnrc.yml .pypirc .netrc _netrc
        .pgpass .my.cnf .htpasswd .git-credentials .dockercfg .s3cfg .boto .vault-token .secrets
        .ssh .aws .azure .gnupg .kube kubeconfig id_rsa* id_dsa* id_ecdsa* id_ed25519*
        *.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx *.tfstate *.tfstate.* *.tfvars
        *.tfvars.json credentials.json credentials.toml credentials.yml credentials.yaml
        .credentials* secrets.json secrets.toml secrets.yml secrets.yaml client_secret*.json
        service[_-]account*.json .*_history""",
)
_PRIVATE_REASONS = {
    "records": RECORDS,
    "agent": AGENT,
    "personal": AGENT,
    "credentials": CREDENTIALS,
}
# Inside an agent's folder, these are a person's login or their own settings.
_LOGINS = ("auth.json", "oauth_creds.json", "gemini-credentials.json", "settings.local.json")
_GENERATED = _names(
    locks="""package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb
        deno.lock uv.lock poetry.lock pdm.lock pipfile.lock pixi.lock cargo.lock go.sum gemfile.lock
        composer.lock flake.lock pubspec.lock podfile.lock mix.lock packages.lock.json chart.lock
        renv.lock gradle.lockfile package.resolved .terraform.lock.hcl""",
    dependencies="""node_modules/ bower_components/ vendor/ .venv/ venv/ site-packages/ .tox/ .nox/
        .yarn/ .terraform/""",
    build="""build/ dist/ target/ __pycache__/ *.egg-info/ .*_cache/ .cache/ .hypothesis/ .next/
        .nuxt/ .gradle/ htmlcov/ *.min.js *.min.css *.js.map *.css.map .ds_store""",
)
# Known by name, so that they are never opened and do not count toward the size limit.
_BINARY = re.compile(
    r"\.(?:(?P<inert>png|jpe?g|gif|webp|avif|heic|heif|icns|ico|bmp|tiff?|psd|pdf|docx?|xlsx?|pptx?|mp[34]|mov|avi"
    r"|mkv|webm|wav|flac|ogg|ttf|otf|eot|woff2?|sqlite3?|parquet|npy|npz|onnx|gguf|safetensors)"
    r"|zip|gz|tgz|bz2|xz|zst|7z|tar|jar|whl|exe|dll|so|dylib|[oa]|class|pyc|wasm|pkl|pt|iso|dmg)\Z"
)


def private(path: str) -> str | None:
    """Return why `path` may never be in an export, whatever a project's ignore files say."""
    return next((_PRIVATE_REASONS[kind] for kind in _kinds(path) if kind in _PRIVATE_REASONS), None)


def is_confidential(path: str) -> bool:
    """Tell whether its text may not be shown at all. Other private files are safe inside a diff."""
    kinds = _kinds(path)
    is_login = "agent" in kinds and leaf(path) in _LOGINS
    return is_login or "credentials" in kinds or "personal" in kinds or is_ours(path)


def is_ours(path: str) -> bool:
    """Tell whether it is among the project's own records, which are never sent."""
    return path.partition("/")[0] in (".council", ".outputs")


def generated(path: str) -> str | None:
    match = _GENERATED.match(leaf(path))
    return match and (BUILD if match.lastgroup == "build" else DEPENDENCIES)


def is_lock(path: str) -> bool:
    match = _GENERATED.match(leaf(path))
    return bool(match and match.lastgroup == "locks")


def is_binary(path: str) -> bool:
    return bool(_BINARY.search(leaf(path)))


def is_inert(path: str) -> bool:
    """Tell whether it is named as an image, a font or the like, and not as a program or archive."""
    match = _BINARY.search(leaf(path))
    return bool(match and match["inert"])


def folders(path: str) -> list[str]:
    """Return the folders above `path`, outermost first: `a/` and `a/b/` for `a/b/c`."""
    return [path[: slash.end()] for slash in re.finditer("/(?!$)", path)]


def all_folders(paths: Iterable[str]) -> set[str]:
    """Every folder that is above one of `paths`."""
    parents = set(map(parent, paths)) - {""}
    return {*parents, *(folder for each in parents for folder in folders(each))}


def parent(path: str) -> str:
    return path[: path.rfind("/", 0, -1) + 1]


def leaf(path: str) -> str:
    return path[len(parent(path)) :].lower()


def _kinds(path: str) -> list[str]:
    matches = map(_PRIVATE.match, path.lower().split("/"))
    return [match.lastgroup for match in matches if match and match.lastgroup]
