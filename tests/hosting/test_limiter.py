import asyncio

from bot.runtime.limiter import Limiter


async def test_requests_whose_last_checks_end_together_still_keep_to_fifty_a_second():
    limiter, checked, clock = Limiter(), asyncio.Barrier(52), asyncio.get_running_loop().time

    async def request():
        async with limiter.waited(urgent=False):
            await checked.wait()
        return clock()

    sent = sorted(await asyncio.gather(*(request() for _ in range(52))))
    assert sent[50] - sent[0] > 1
    assert sent[51] - sent[1] > 1


async def test_an_urgent_request_passes_the_backlog():
    limiter, order = Limiter(), []

    async def request(name, urgent):
        await limiter.wait(urgent=urgent)
        order.append(name)

    await asyncio.gather(*(request(number, False) for number in range(20)), request("urgent", True))
    assert order.index("urgent") < 10
