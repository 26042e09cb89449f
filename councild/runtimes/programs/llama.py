"""This program holds an embedded model. Its arguments are the model's name and its window.

It fetches and loads the model, then answers each line of JSON on stdin with one on stdout: a chat
completion, or an `error`. It ends when stdin closes, and so never outlives the daemon.
"""

import json
import os
import queue
import re
import secrets
import sys
import threading
from pathlib import Path
from typing import Any

from councild.model.base import Problem

DEFAULT_QUANT = "Q4_K_M"
_HUB_NAME = re.compile(r"(\w[\w.-]*/[\w.-]+)(?::([\w.-]+)|[:/]([\w./-]+\.gguf))?")


def locate(name: str) -> Path:
    """The file for a path, `owner/repo`, `owner/repo:QUANT` or `owner/repo/file.gguf`."""
    path = Path(name).expanduser()
    if path.is_file():
        return path
    hub = _HUB_NAME.fullmatch(name)
    if not hub or hub[1].endswith(".gguf"):
        raise Problem(f"{name} does not exist. Set `model` to a GGUF file or to OWNER/REPO:QUANT.")
    return _download(hub[1], hub[2] or hub[3] or DEFAULT_QUANT)


def _download(repository: str, wanted: str) -> Path:
    from huggingface_hub import snapshot_download

    patterns = [wanted]
    if not wanted.endswith(".gguf"):
        endings = (".gguf", "-0*-of-0*.gguf")  # A large model comes in parts.
        patterns = [f"*[-._]{q}{end}" for q in (wanted.upper(), wanted.lower()) for end in endings]
    try:
        # It shows a progress bar, and uses its cache when there is no network.
        folder = snapshot_download(repository, allow_patterns=patterns, ignore_patterns="*mmproj*")
    except Exception as error:
        raise Problem(f"Could not download {repository}: {error}") from error
    files = [file for pattern in patterns for file in Path(folder).rglob(pattern)]
    if not files:
        raise Problem(f"{repository} has no GGUF file for {wanted}. Name one: {repository}:QUANT.")
    return min(files, key=lambda file: (len(file.name), file.name))


def _load(path: Path, window: int) -> Any:
    import xllamacpp

    parameters = xllamacpp.CommonParams()
    parameters.model.path = str(path)
    parameters.n_ctx = window
    parameters.cache_ram_mib = 512
    parameters.verbosity = 0
    # The library always opens a loopback port. Nobody learns this key, so nobody can use it.
    parameters.api_keys = [secrets.token_urlsafe()]
    parameters.ui = False
    # Threads spin while they wait for each other, so one that must share a core stalls them all.
    threads = max(1, (os.cpu_count() or 1) // 2)
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = threads
    try:
        return xllamacpp.Server(parameters)
    except RuntimeError as error:
        message = f"Could not load {path}. Check that it is a whole GGUF model that fits in memory."
        raise Problem(message) from error


def _listen(requests: queue.Queue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # Even in the middle of an answer.


def main(name: str, window: int) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # Whatever a library prints must not pass for a reply.
    requests: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=[requests]).start()
    server = None
    while True:
        request = json.loads(requests.get())
        try:
            server = server or _load(locate(name), window)
            reply = server.handle_chat_completions(request)
        except Exception as error:
            reply = {"error": {"message": str(error)}}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
