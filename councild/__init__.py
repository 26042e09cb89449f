"""councild gathers second, third and fourth opinions in a folder of Markdown files.

`Client`, `Report` and `Problem` are public, with the command line, the files and the report schema.
Every module is private. To follow one CONTEXT.md to its CHAIR.md, start at `engine/reconcile.py`.
"""

from typing import TYPE_CHECKING

__all__ = ["Client", "Problem", "Report"]

if TYPE_CHECKING:
    from councild.client.api import Client
    from councild.model.base import Problem
    from councild.model.report import Report
else:
    _MODULES = {"Client": "client.api", "Problem": "model.base", "Report": "model.report"}

    def __getattr__(name: str) -> object:
        """Import a public name when it is first used, so that `councild --help` stays quick."""
        import importlib
        import logging

        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if not (log := logging.getLogger(__name__)).handlers:
            log.addHandler(logging.NullHandler())  # Or Python would print warnings for a program.
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
