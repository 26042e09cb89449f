"""Which of a project's files councillors are not given, and why."""

import re
from collections.abc import Callable, Iterable
from fnmatch import translate

from councild.project.ignore import IgnoreFile

RECORDS = "council or version control records"
AGENT = "agent configuration"
CREDENTIALS = "credential file"
DEPENDENCIES = "dependencies"
BUILD = "build output"
BINARY = "binary"
IGNORE_FILES = (".gitignore", ".councilignore")


def _names(**globs: str) -> re.Pattern[str]:
    """One pattern for many lower-case names. The name of the group that matched tells the kind."""
    groups = (
        f"(?P<{kind}>{'|'.join(map(translate, names.split()))})" for kind, names in globs.items()
    )
    return re.compile("|".join(groups))


_PRIVATE = _names(
    sample=".env.example .env.sample .env.template .env.dist example.env sample.env",
    records=".git .hg .svn .jj .council .outputs",
    agent=""".claude .claude.json .codex .gemini .opencode .agents .cursor .cursorrules .mcp.json
        opencode.json opencode.jsonc claude.md claude.local.md agents.md agents.override.md
        gemini.md .geminiignore""",
    credentials=""".env .env[._~-]* *.env .envrc .dev.vars .npmrc .yarnrc.yml .pypirc .netrc _netrc
        .pgpass .my.cnf .htpasswd .git-credentials .dockercfg .s3cfg .boto .vault-token .secrets
        .ssh .aws .azure .gnupg .kube kubeconfig id_rsa* id_dsa* id_ecdsa* id_ed25519*
        *.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx *.tfstate *.tfstate.* *.tfvars
        credentials.json credentials.toml credentials.yml credentials.yaml .credentials*
        secrets.json secrets.toml secrets.yml secrets.yaml client_secret*.json
        service[_-]account*.json .*_history""",
)
_PRIVATE_REASONS = {"records": RECORDS, "agent": AGENT, "credentials": CREDENTIALS}
_GENERATED = _names(
    dependencies="""node_modules/ bower_components/ vendor/ .venv/ venv/ site-packages/ .tox/ .nox/
        .yarn/ .terraform/ package-lock.json pnpm-lock.yaml go.sum *.lock""",
    build="""build/ dist/ target/ __pycache__/ *.egg-info/ .*_cache/ .cache/ .hypothesis/ .next/
        .nuxt/ .gradle/ htmlcov/ *.min.js *.min.css *.js.map *.css.map .ds_store""",
)
_MAYBE_SOURCE = ("build/", "dist/", "target/", "vendor/")
# Known by name, so that they are never opened and do not count toward the size limit.
_BINARY = re.compile(
    r"\.(?:png|jpe?g|gif|webp|ico|bmp|tiff?|psd|pdf|docx?|xlsx?|pptx?|zip|gz|tgz|bz2|xz|zst|7z|tar"
    r"|jar|whl|exe|dll|so|dylib|[oa]|class|pyc|wasm|mp[34]|mov|avi|mkv|wav|flac|ogg|ttf|otf|woff2?"
    r"|sqlite3?|parquet|npy|npz|pkl|pt|onnx|gguf|safetensors|iso|dmg)\Z"
)


def is_routine(path: str) -> bool:
    """Whether its own name shows that there is nothing in it to review, as with an image."""
    name = path[len(_parent(path)) :].lower()
    return bool(_BINARY.search(name) or _GENERATED.match(name))


def private(path: str) -> str | None:
    """Why `path` may never be shown, whatever a project's ignore files say."""
    for part in path.lower().split("/"):
        if (match := _PRIVATE.match(part)) and match.lastgroup in _PRIVATE_REASONS:
            return _PRIVATE_REASONS[match.lastgroup]
    return None


class Exclusions:
    """The rules for one project. Paths are relative to it, and a folder's ends with a slash.

    `read` gives an ignore file's text, or "", by its path from the top of the repository.
    `prefix` is the project's own path from there. `local` is the text of `.git/info/exclude`.
    """

    def __init__(self, read: Callable[[str], str], prefix: str, local: str) -> None:
        self._read = read
        self._local = local
        self._prefix = prefix
        self._worked_in: set[str] = set()
        self._files: dict[tuple[str, str], list[tuple[str, IgnoreFile]]] = {}
        self.disowned = any(
            self._verdict(kind, folder) for kind in IGNORE_FILES for folder in folders(prefix + "_")
        )
        if self.disowned:
            # The repository ignores the whole project, so its rules are not about this project.
            self._files = {(kind, _parent(prefix)): [] for kind in IGNORE_FILES}

    def note_changes(self, tracked: Iterable[str]) -> None:
        """A folder in which a change edits tracked files is source, whatever it is called."""
        self._worked_in.update(folder for path in tracked for folder in folders(path))

    def reason(self, path: str) -> str | None:
        """Why `path` is excluded, given that the folder it is in is not."""
        name = path[len(_parent(path)) :].lower()
        if reason := private(name):
            return reason
        ours = self._ignored(".councilignore", path)
        if ours:
            return "matches .councilignore"
        # `!build/` in .councilignore brings back a source folder with an unlucky name.
        is_source = ours is False or (name in _MAYBE_SOURCE and path in self._worked_in)
        if not is_source and (match := _GENERATED.match(name)):
            return BUILD if match.lastgroup == "build" else DEPENDENCIES
        if self._ignored(".gitignore", path):
            return "ignored by git"
        return BINARY if _BINARY.search(name) else None

    def reason_anywhere(self, path: str) -> str | None:
        """Why `path`, or any folder above it, is excluded."""
        return next(filter(None, map(self.reason, [*folders(path), path])), None)

    def ignores(self, path: str) -> bool:
        return any(self._ignored(kind, path) for kind in IGNORE_FILES)

    def _ignored(self, kind: str, path: str) -> bool | None:
        return self._verdict(kind, self._prefix + path)

    def _verdict(self, kind: str, path: str) -> bool | None:
        for folder, rules in self._in_force(kind, _parent(path)):
            verdict = rules.verdict(path[len(folder) :])
            if verdict is not None:
                return verdict
        return None

    def _in_force(self, kind: str, folder: str) -> list[tuple[str, IgnoreFile]]:
        """The ignore files that apply in `folder`, nearest first."""
        if (kind, folder) not in self._files:
            outer = self._in_force(kind, _parent(folder)) if folder else []
            text = self._read(folder + kind)
            if self._local and folder + kind == ".gitignore":
                text = f"{self._local}\n{text}"  # The last rule to match wins, as in git.
            own = [(folder, IgnoreFile(text.split("\n")))] if text else []
            self._files[kind, folder] = own + outer
        return self._files[kind, folder]


def folders(path: str) -> list[str]:
    """The folders above `path`, outermost first: `a/` and `a/b/` for `a/b/c`."""
    return [path[: slash.end()] for slash in re.finditer("/(?!$)", path)]


def _parent(path: str) -> str:
    return path[: path.rfind("/", 0, -1) + 1]
