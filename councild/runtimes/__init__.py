"""Whatever answers a prompt. The runtime of kind K is `create` in the module named K."""

import importlib
import threading

from councild.model.config import RuntimeConfig
from councild.runtimes.base import Runtime

_importing = threading.Lock()  # Threads that import one large library can deadlock in its cycles.


def create(config: RuntimeConfig) -> Runtime:
    """Imports on first use, which takes seconds for model libraries: call it off the event loop."""
    with _importing:
        runtime: Runtime = importlib.import_module(f"{__name__}.{config.kind}").create(config)
    return runtime
