import asyncio

from councild.runtimes.executors.inprocess import RECORD, InProcess
from tests.runtimes.attempts import answer, call_in


class Model:
    """Spends a dollar, then answers once it is allowed to."""

    def __init__(self, text="An answer."):
        self.text, self.calls, self.allowed = text, 0, asyncio.Event()

    async def __call__(self, call, progress):
        self.calls += 1
        progress.note(usd=1.0)
        await self.allowed.wait()
        progress.note(text=self.text)


def test_a_finished_answer_is_bought_once_even_across_a_restart(tmp_path):
    model = Model()
    model.allowed.set()

    async def daemon():
        runtime = InProcess(model, 60)
        await runtime.start(tmp_path, call_in(tmp_path))
        await runtime.start(tmp_path, call_in(tmp_path))
        await runtime.inspect(tmp_path)
        await runtime.cancel(tmp_path)
        return (await runtime.inspect(tmp_path)).text

    assert [asyncio.run(daemon()), asyncio.run(daemon())] == ["An answer."] * 2
    assert model.calls == 1


def test_an_attempt_in_flight_when_the_daemon_stops_is_lost_and_not_started_again(tmp_path):
    model = Model()

    async def daemon():
        runtime = InProcess(model, 60)
        await runtime.start(tmp_path, call_in(tmp_path))
        await asyncio.sleep(0.01)
        return runtime

    asyncio.run(daemon())
    assert asyncio.run(asyncio.run(daemon()).inspect(tmp_path)).fault == "lost"
    assert model.calls == 1


def test_an_unknown_attempt_is_lost(tmp_path):
    assert asyncio.run(InProcess(Model(), 60).inspect(tmp_path / "unknown")).fault == "lost"


def test_giving_up_the_wait_leaves_the_attempt_running(tmp_path):
    async def daemon():
        runtime = InProcess(model := Model(), 60)
        await runtime.start(tmp_path, call_in(tmp_path))
        wait = asyncio.create_task(runtime.inspect(tmp_path))
        await asyncio.sleep(0.01)
        wait.cancel()
        model.allowed.set()
        return await runtime.inspect(tmp_path)

    assert asyncio.run(daemon()).text == "An answer."


def test_a_cancelled_attempt_reports_what_it_spent(tmp_path):
    async def daemon():
        runtime = InProcess(Model(), 60)
        await runtime.start(tmp_path, call_in(tmp_path))
        await runtime.cancel(tmp_path)
        return await runtime.inspect(tmp_path)

    result = asyncio.run(daemon())
    assert (result.fault, result.usd) == ("cancelled", 1)


def test_an_answer_that_cannot_be_written_down_is_still_reported(tmp_path):
    async def daemon():
        runtime = InProcess(model := Model(), 60)
        await runtime.start(tmp_path, call_in(tmp_path))
        (tmp_path / RECORD).unlink()
        (tmp_path / RECORD).mkdir()
        model.allowed.set()
        return [(await runtime.inspect(tmp_path)).text for _ in range(2)]

    assert asyncio.run(daemon()) == ["An answer."] * 2


def test_half_a_surrogate_pair_does_not_lose_the_answer(tmp_path):
    model = Model("Cut \ud83d")
    model.allowed.set()
    assert answer(InProcess(model, 60), tmp_path).text == "Cut ?"


def test_an_exception_becomes_a_fault(tmp_path):
    async def broken(call, progress):
        raise ExceptionGroup("tasks", [KeyError("usage")])

    result = answer(InProcess(broken, 60), tmp_path)
    assert (result.fault, result.error) == ("fatal", "KeyError: 'usage'")
