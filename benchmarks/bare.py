"""The floor for memory: a discord.py client that only logs in. It imports nothing of the bot."""

import os

import discord
import yarl

if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True), max_messages=None, shard_count=int(os.environ["SHARD_COUNT"])
    )

    @client.event
    async def on_ready() -> None:
        print(f"Ready in {len(client.guilds)} servers", flush=True)

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
