"""Any program that takes a prompt on stdin and prints its answer."""

from councild.model.call import Result
from councild.model.config import RuntimeConfig
from councild.runtimes.output import Output, failed
from councild.runtimes.process import Job, Launch, Process


def create(config: RuntimeConfig) -> Process:
    return Process(config, build, read)


def build(job: Job) -> Launch:
    settings = {"COUNCILD_MODEL": job.call.model, "COUNCILD_EFFORT": job.call.effort}
    env = {name: value for name, value in settings.items() if value}
    return Launch(arguments=job.config.command[1:], prompt=job.call.prompt, env=env)


def read(output: Output) -> Result:
    result = Result(model=output.model)
    return failed(result, output.complaint()) if output.code else result.but(text=output.stdout)
