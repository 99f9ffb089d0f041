"""kill -9 at random moments, under load, and then an audit. `make prove` runs it on both databases."""

import argparse
import asyncio
import random
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import select

from bot.storage import tables
from bot.storage.database import Database
from tests import postgres
from tests.process.stage import FACTION, Seat, bring_due, drained, seat
from tests.standin import BotProcess, StandIn, Unanswered, until

CAMPAIGNS = 12
MIGRATING = asyncio.Lock()  # Alembic keeps its state in globals, and the two databases run side by side
LATENCY = 0.05  # so that kills often land between a message being posted and the bot hearing so


@dataclass
class Ledger:
    """What was asked of one campaign, as its GM and the clock saw it."""

    seat: Seat
    due: int = 0
    runs_asked: int = 0
    runs_acknowledged: int = 0
    deeds: dict[str, bool] = field(default_factory=dict)  # whether each was acknowledged

    async def act(self, dice: random.Random) -> None:
        kind = dice.random()
        if kind < 0.4:
            deed = f"deed{len(self.deeds):05}"
            self.deeds[deed] = False
            reply = await self.seat.do("gm status", faction=FACTION, value=dice.randint(-3, 3), reason=deed)
            self.deeds[deed] = reply.text.startswith("✅") and "Nothing" not in reply.text
        elif kind < 0.6:
            self.runs_asked += 1
            reply = await self.seat.do("turn run")
            if "Run another" in reply.message.controls:
                reply = await self.seat.discord.press(self.seat.gm, reply.message, "Run another")
            self.runs_acknowledged += reply.text.startswith("✅")
        else:
            self.due += len(await bring_due(self.seat))

    async def audit(self) -> list[str]:
        seat, history = self.seat, tables.history.c
        turns = list(range(1, await seat.turn() + 1))
        scheduled = await seat.count(tables.history, history.user_id == 0)
        async with seat.database.read() as conn:
            logged = b"".join(await conn.scalars(select(history.body).where(history.campaign_id == seat.id)))
            posts = select(tables.posts.c.message_id).where(tables.posts.c.campaign_id == seat.id)
            recorded = set(await conn.scalars(posts))
        announcements = [
            m.text for m in seat.channel.messages if "Turn " not in m.body["embeds"][0].get("title", "")
        ]
        checks = {
            f"{self.due} turns fell due and {scheduled} were played": scheduled == self.due,
            "a turn run by hand is lost or doubled": self.runs_acknowledged
            <= len(turns) - scheduled
            <= self.runs_asked,
            f"the news is of turns {seat.news}": seat.news == turns,
            f"the reports are of turns {seat.reports}": seat.reports == turns,
            "a post is not on record": {m.id for m in seat.channel.messages} == recorded,
        }
        for deed, acknowledged in self.deeds.items():
            saved, posted = deed.encode() in logged, sum(deed in text for text in announcements)
            checks[f"{deed} was acknowledged and is lost"] = saved or not acknowledged
            checks[f"{deed} was posted {posted} times"] = posted == saved
        return [f"Campaign {seat.id}: {problem}" for problem, holds in checks.items() if not holds]


async def _keep_busy(ledger: Ledger, dice: random.Random, stop: asyncio.Event) -> None:
    while True:
        await asyncio.sleep(dice.uniform(0, 2))
        if stop.is_set():
            return
        with suppress(Unanswered):
            await ledger.act(dice)


async def kill_repeatedly(url: str, folder: Path, kills: int, seed: int) -> tuple[dict, list[str]]:
    """Returns what happened, and each thing that went wrong."""
    dice = random.Random(seed)
    async with StandIn() as discord, Database(url) as database:
        discord.latency = LATENCY
        async with MIGRATING:
            await database.migrate()
        ledgers = [Ledger(await seat(discord, database)) for _ in range(CAMPAIGNS)]
        bot, busy = BotProcess(discord, folder, DATABASE_URL=url), []
        try:
            for _ in range(kills):
                stop = asyncio.Event()
                if dice.random() < 0.1:
                    await bot.launch()  # it dies while starting
                else:
                    await bot.start()
                    busy += [
                        asyncio.create_task(_keep_busy(x, random.Random(dice.random()), stop))
                        for x in ledgers
                    ]
                await asyncio.sleep(dice.uniform(0.2, 3.5))
                assert bot.running, bot.log
                await bot.kill()
                stop.set()
            await asyncio.gather(*busy)
            await bot.start()
            await until(lambda: drained(database), 120)
        finally:
            await bot.kill()
        problems = [problem for ledger in ledgers for problem in await ledger.audit()]
        problems += [line for line in bot.log.splitlines() if " ERROR " in line]
    figures = {
        "kills": kills,
        "scheduled turns": sum(ledger.due for ledger in ledgers),
        "acknowledged turns by hand": sum(ledger.runs_acknowledged for ledger in ledgers),
        "acknowledged changes": sum(sum(ledger.deeds.values()) for ledger in ledgers),
        "posts": sum(len(ledger.seat.channel.messages) for ledger in ledgers),
        "DMs": sum(len(ledger.seat.gm.dm.messages) for ledger in ledgers),
        "second sends stopped by a nonce": discord.repeats,
    }
    return figures, problems


async def _on_both(server_url: str, folder: Path, kills: int, seed: int) -> bool:
    async with postgres.empty_database(server_url) as postgres_url:
        urls = {"SQLite": f"sqlite:///{folder}/factotum.db", "PostgreSQL": postgres_url}
        runs = (
            kill_repeatedly(url, folder / name, kills, seed + n) for n, (name, url) in enumerate(urls.items())
        )
        results = await asyncio.gather(*runs)
    for name, (figures, problems) in zip(urls, results, strict=True):
        print(f"{name}: {', '.join(f'{count} {what}' for what, count in figures.items())}")
        print("\n".join(problems) or "  Nothing was lost or doubled.")
    return not any(problems for _, problems in results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="on each database")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with postgres.Server() as server, tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(_on_both(server.url, Path(scratch), options.kills, options.seed)))
