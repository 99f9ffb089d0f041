"""Discord's rate limits: 50 requests a second in all, and a bucket for each route and channel."""

import math
import time
from dataclasses import dataclass

from aiohttp import web

from tests.standin.wire import respond

GLOBAL_PER_SECOND = 50
# Discord publishes no figure for a route. These are the ones its headers are known to give for messages.
ROUTES = {"send": (5, 5.0), "edit": (5, 5.0), "delete": (5, 1.0)}


@dataclass
class Window:
    """Opens with the first request, and admits `limit` of them until it closes."""

    limit: int
    seconds: float
    closes: float = 0.0
    used: int = 0

    def admits(self, now: float) -> bool:
        if now >= self.closes:
            self.closes, self.used = now + self.seconds, 0
        self.used += 1
        return self.used <= self.limit

    def left(self, now: float) -> float:
        return math.ceil((self.closes - now) * 1000) / 1000


def too_many(retry_after: float, *, everywhere: bool = False) -> web.Response:
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": everywhere}
    response = respond(body, 429)
    response.headers["Retry-After"] = str(math.ceil(retry_after))
    response.headers["X-RateLimit-Scope"] = "global" if everywhere else "user"
    if everywhere:
        response.headers["X-RateLimit-Global"] = "true"
    return response


class RateLimits:
    """Set `enforced` to False to admit everything, with headers that say there is room."""

    def __init__(self) -> None:
        self.enforced = True
        self.clock = time.perf_counter
        self._global = Window(GLOBAL_PER_SECOND, 1.0)
        self._buckets: dict[tuple[str, str], Window] = {}

    def check(self, route: str, major: str) -> tuple[web.Response | None, dict[str, str]]:
        """The 429 that this request earns, if any, and the headers for whatever answers it."""
        now = self.clock()
        if not self.enforced:
            bucket = Window(1000, 1.0)
        elif self._global.admits(now):
            bucket = self._buckets.setdefault((route, major), Window(*ROUTES.get(route, (50, 1.0))))
        else:
            return too_many(self._global.left(now), everywhere=True), {}
        admitted = bucket.admits(now)
        headers = {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(bucket.limit),
            "X-RateLimit-Remaining": str(max(0, bucket.limit - bucket.used)),
            "X-RateLimit-Reset": f"{time.time() + bucket.left(now):.3f}",
            "X-RateLimit-Reset-After": str(bucket.left(now)),
        }
        return None if admitted else too_many(bucket.left(now)), headers
