import asyncio
import gc
from concurrent.futures import Future

from gyoji_service.server.shares import Party, Standing, Turns

ANN, BOB, HOST = Party("Ann"), Party("Bob"), Party("club", Standing.OFFICIAL)


class Jobs:
    def __init__(self, at_once):
        self.turns, self.started, self.running = Turns(at_once), [], []

    async def ask(self, party, rank=0):
        def start():
            self.started.append(party)
            self.running.append(job := Future())
            return job

        task = asyncio.create_task(self.turns.run(party, start, rank))
        await self.settle()
        return task

    async def finish_one(self):
        self.running.pop(0).set_result(None)
        await self.settle()

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)


async def test_parties_go_round_and_a_lower_rank_goes_first():
    jobs = Jobs(1)
    for party, rank in ((ANN, 1), (ANN, 1), (ANN, 1), (BOB, 1), (HOST, 0)):
        await jobs.ask(party, rank)
    for _ in range(5):
        await jobs.finish_one()
    assert jobs.started == [ANN, HOST, ANN, BOB, ANN]


async def test_strangers_leave_half_free_even_if_they_leave_in_mid_job():
    jobs = Jobs(2)
    (await jobs.ask(ANN)).cancel()
    (await jobs.ask(ANN)).cancel()
    await jobs.ask(BOB)
    await jobs.ask(HOST)
    assert jobs.started == [ANN, HOST]
    await jobs.finish_one()
    assert jobs.started == [ANN, HOST, BOB]


async def test_a_job_that_fails_after_its_caller_has_left_is_not_logged():
    logged, jobs = [], [Future()]
    asyncio.get_running_loop().set_exception_handler(lambda _, context: logged.append(context))
    caller = asyncio.create_task(Turns(1).run(ANN, lambda: jobs[0]))
    await asyncio.sleep(0)
    caller.cancel()
    await asyncio.wait([caller])
    jobs.pop().set_exception(OSError("Its worker was stopped."))
    del caller
    for _ in range(3):
        await asyncio.sleep(0)
    gc.collect()
    assert logged == []
