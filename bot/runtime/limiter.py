"""One rate limiter for all that the bot sends outside interactions."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

REQUESTS_PER_SECOND = 50
_SECOND = 1.06  # as counted here, since some requests take longer than others to reach Discord
_GAP = _SECOND / REQUESTS_PER_SECOND
_BURST = 4


class Limiter:
    """Spaces requests evenly. However long the backlog, an urgent request waits behind at most one other."""

    def __init__(self, *, enforced: bool = True) -> None:
        """A simulated Discord has no rate limit, and a clock whose jumps a limiter cannot follow."""
        self._enforced = enforced
        self._next = 0.0
        self._backlog = asyncio.Lock()
        self._latest: deque[float] = deque(maxlen=REQUESTS_PER_SECOND)

    async def wait(self, *, urgent: bool) -> None:
        async with self.waited(urgent=urgent):
            pass

    @asynccontextmanager
    async def waited(self, *, urgent: bool) -> AsyncIterator[None]:
        """The block is for a last check, when the long wait is over. The request follows the block."""
        if self._enforced:
            await self._queue(urgent)
        yield
        if self._enforced:
            await self._count()

    def pause(self, seconds: float) -> None:
        """Let nothing out for this long."""
        self._next = max(self._next, asyncio.get_running_loop().time() + seconds)

    async def _queue(self, urgent: bool) -> None:
        async with nullcontext() if urgent else self._backlog:
            now = asyncio.get_running_loop().time()
            slot = max(self._next, now - _BURST * _GAP)
            self._next = slot + _GAP
            if slot - now > 0.001:
                await asyncio.sleep(slot - now)

    async def _count(self) -> None:
        """On a busy event loop, requests that were spaced evenly can bunch up again."""
        clock, latest = asyncio.get_running_loop().time, self._latest
        while len(latest) == latest.maxlen and (early := latest[0] + _SECOND - clock()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(early)
        latest.append(clock())
