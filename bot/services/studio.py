"""Draws pictures off the event loop."""

import asyncio
import logging

from bot.ui.pictures.draw import draw
from bot.ui.pictures.specs import Drawing, Picture

log = logging.getLogger(__name__)


class Studio:
    async def draw(self, picture: Picture, user_id: int = 0) -> Drawing | None:
        """None if it could not be drawn: the message then goes out as text. `user_id` is 0 for the outbox."""
        try:
            return await asyncio.to_thread(draw, picture)
        except Exception:
            log.exception("A %s picture could not be drawn", picture.kind)
            return None

    async def close(self) -> None:
        pass
