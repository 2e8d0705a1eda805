import asyncio
import threading

import pytest

from engine.photos.worker import BusyError, Worker


class Bench:
    """A worker that doubles numbers, and whose thread can be held."""

    def __init__(self, chores=0):
        self.log = []
        self.chores = chores
        self.may_go = threading.Event()
        self.may_go.set()
        self.worker = Worker(self.answer, self.chore, queue_limit=6, batch_limit=4)

    def answer(self, numbers):
        self.may_go.wait(5)
        self.log.append(list(numbers))
        return [2 * number if number >= 0 else ValueError(number) for number in numbers]

    def chore(self):
        self.may_go.wait(5)
        self.log.append("chore")
        if self.chores is None:
            raise OSError("disk full")
        self.chores -= 1
        return self.chores > 0

    def submit_all(self, numbers):
        return asyncio.gather(*map(self.worker.submit, numbers), return_exceptions=True)


async def test_concurrent_requests_share_batches_and_the_overflow_is_refused():
    bench = Bench()
    *answers, overflow = await bench.submit_all(range(7))
    assert answers == [0, 2, 4, 6, 8, 10]
    assert isinstance(overflow, BusyError)
    assert bench.log == [[0, 1, 2, 3], [4, 5]]


async def test_a_bad_request_fails_alone():
    good, bad = await Bench().submit_all([1, -1])
    assert (good, type(bad)) == (2, ValueError)


async def test_the_worker_outlives_a_batch_that_crashes():
    bench = Bench()
    with pytest.raises(TypeError):
        await bench.worker.submit(None)
    assert await bench.worker.submit(2) == 4


async def test_a_request_goes_ahead_of_the_remaining_chores():
    bench = Bench(chores=3)
    bench.may_go.clear()
    bench.worker.start_chores()
    await asyncio.sleep(0.01)
    answer = bench.submit_all([1])
    await asyncio.sleep(0.01)
    bench.may_go.set()
    await answer
    await bench.worker.finish_chores()
    assert bench.log[:4] == ["chore", [1], "chore", "chore"]


async def test_a_failed_chore_reaches_whoever_waits_for_chores():
    with pytest.raises(OSError, match="disk full"):
        await Bench(chores=None).worker.finish_chores()


async def test_a_caller_who_gives_up_disturbs_nobody():
    bench = Bench()
    bench.may_go.clear()
    quitter, stayer = (asyncio.create_task(bench.worker.submit(number)) for number in (1, 2))
    await asyncio.sleep(0.01)
    quitter.cancel()
    bench.may_go.set()
    assert await stayer == 4


async def test_closing_leaves_no_caller_waiting():
    bench = Bench()
    bench.may_go.clear()
    answers = bench.submit_all(range(6))
    await asyncio.sleep(0.01)
    asyncio.get_running_loop().call_later(0.01, bench.may_go.set)
    await bench.worker.close()
    assert {type(answer) for answer in await answers} == {asyncio.CancelledError}
