"""What is kept about servers, and about the bot itself."""

from datetime import datetime

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.tables import campaigns, greeted, marks

_c = campaigns.c


async def hosting(conn: AsyncConnection) -> dict[int, bool]:
    """Each server that has a campaign, and whether the bot is known to have left it."""
    rows = await conn.execute(select(_c.guild_id, _c.left_at.is_not(None)).distinct())
    return {guild_id: bool(left) for guild_id, left in rows}


async def left_before(conn: AsyncConnection, moment: datetime) -> list[int]:
    """The ids of the campaigns whose server removed the bot before then."""
    return list(await conn.scalars(select(_c.id).where(_c.left_at <= moment)))


async def greeted_ids(conn: AsyncConnection) -> list[int]:
    return list(await conn.scalars(select(greeted.c.guild_id)))


async def was_greeted(conn: AsyncConnection, guild_id: int) -> bool:
    return await conn.scalar(select(greeted.c.guild_id).where(greeted.c.guild_id == guild_id)) is not None


async def claim_greeting(conn: AsyncConnection, guild_id: int) -> bool:
    """True the first time only."""
    if await was_greeted(conn, guild_id):
        return False
    await conn.execute(insert(greeted), {"guild_id": guild_id})
    return True


async def forget_greeting(conn: AsyncConnection, guild_id: int) -> None:
    await conn.execute(delete(greeted).where(greeted.c.guild_id == guild_id))


async def mark(conn: AsyncConnection, name: str) -> str | None:
    value: str | None = await conn.scalar(select(marks.c.value).where(marks.c.name == name))
    return value


async def set_mark(conn: AsyncConnection, name: str, value: str) -> None:
    await conn.execute(delete(marks).where(marks.c.name == name))
    await conn.execute(insert(marks), {"name": name, "value": value})
