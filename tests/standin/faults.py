"""Failures to plant in the REST API."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

from tests.standin.ratelimits import too_many
from tests.standin.wire import Refusal
from tests.standin.world import Channel, Guild


@dataclass
class Fault:
    """Append one to `StandIn.faults`. It strikes the next `times` requests on its route, and counts down.

    `route` is the name of a handler in `rest.py` or `interactions.py`. The request waits `hang` seconds,
    then gets `status`, or with a status of 0 has its connection cut. With `takes_effect` Discord does the
    work first, so only the answer is lost. A 429 may be for `everywhere`, or Cloudflare's `ban`.
    """

    route: str = "send"
    channel: Channel | Guild | None = None
    status: int = 0
    code: int = 0
    times: float = 1
    hang: float = 0.0
    takes_effect: bool = False
    retry_after: float = 0.5
    everywhere: bool = False
    ban: bool = False

    def matches(self, route: str, major: str) -> bool:
        return self.times > 0 and route == self.route and (not self.channel or major == str(self.channel.id))

    async def strike(self, request: web.Request, work: Callable[[], Awaitable[object]]) -> web.Response:
        self.times -= 1
        if self.takes_effect:
            await work()
        await asyncio.sleep(self.hang)
        if self.ban:
            return web.Response(status=429, text="1015", headers={"Retry-After": f"{self.retry_after:.0f}"})
        if self.status == 429:
            return too_many(self.retry_after, everywhere=self.everywhere)
        if not self.status and request.transport:
            request.transport.abort()
        return Refusal(self.status or 499, self.code, "A planted fault").response()
