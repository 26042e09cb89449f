"""Signals, as a command hears them."""

import asyncio
import signal

from councild.platform import console
from tests import system


@system.not_on_windows("there, a handler of ours wakes the loop")
def test_a_late_signal_is_not_written_to_a_loop_that_is_closing():
    async def work():
        heard = asyncio.Event()
        with console.hearing(console.STOP, heard.set):
            signal.raise_signal(signal.SIGTERM)
            await asyncio.wait_for(heard.wait(), 60)
        return signal.set_wakeup_fd(-1)

    assert asyncio.run(work()) == -1
