"""The kind `command` seats any program that takes a prompt on stdin and prints its answer."""

from councild.model.call import Result
from councild.runtimes import Job, Launch, Program, RuntimeSpec
from councild.runtimes.executors.output import Output, failed


def build(job: Job) -> Launch:
    settings = {"COUNCILD_MODEL": job.call.model, "COUNCILD_EFFORT": job.call.effort}
    env = {name: value for name, value in settings.items() if value}
    return Launch(arguments=job.config.command[1:], prompt=job.call.prompt, env=env)


def read(output: Output) -> Result:
    result = Result(model=output.model)
    return failed(result, output.complaint()) if output.code else result.but(text=output.stdout)


SPEC = RuntimeSpec(
    run=Program(build, read),
    concurrency=8,
    needs={"command": "Add the program and its arguments."},
    can_write=True,
)
