"""One rate limiter for all that the bot sends outside interactions."""

import asyncio
from contextlib import nullcontext

REQUESTS_PER_SECOND = 47.0  # Discord allows 50; this leaves room for the burst, and for jitter
_BURST = 2


class Limiter:
    """Spaces requests evenly. However long the backlog, an urgent request waits behind at most one other."""

    def __init__(self, rate: float = REQUESTS_PER_SECOND) -> None:
        self._gap = 1 / rate
        self._next = 0.0
        self._backlog = asyncio.Lock()

    async def wait(self, *, urgent: bool) -> None:
        async with nullcontext() if urgent else self._backlog:
            now = asyncio.get_running_loop().time()
            slot = max(self._next, now - _BURST * self._gap)
            self._next = slot + self._gap
            if slot - now > 0.001:
                await asyncio.sleep(slot - now)

    def pause(self, seconds: float) -> None:
        """Let nothing out for this long."""
        self._next = max(self._next, asyncio.get_running_loop().time() + seconds)
