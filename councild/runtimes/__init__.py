"""A runtime is whatever answers a prompt. These names are all that a new kind of runtime needs.

They are public, and docs/runtime-kinds.md describes them. Each kind is one file that declares a
`RuntimeSpec`, as those in `kinds/` do. `registry` finds the kinds, `discovery/` checks which of
them this machine can use, and `executors/` runs their calls.
"""

from councild.model.base import Problem
from councild.model.call import Call, Result
from councild.model.config import BadSetting, Price, RuntimeConfig
from councild.runtimes.executors.output import Output, failed
from councild.runtimes.executors.work import Failure, Job, Launch, Progress, Work
from councild.runtimes.spec import Found, Program, RuntimeSpec, Task

__all__ = [
    "BadSetting", "Call", "Failure", "Found", "Job", "Launch", "Output", "Price", "Problem",
    "Program", "Progress", "Result", "RuntimeConfig", "RuntimeSpec", "Task", "Work", "failed",
]  # fmt: skip
