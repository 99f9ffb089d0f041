"""The stand-in refuses what Discord refuses, as a plain discord.py client sees it."""

import asyncio

import aiohttp
import discord as dpy
import pytest
import yarl
from discord import app_commands

from tests.standin import Fault, StandIn, Unanswered, Upload, until


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def table(discord):
    return discord.add_guild().add_channel()


@pytest.fixture
async def client(discord, table, monkeypatch):
    monkeypatch.setattr(dpy.http.Route, "BASE", discord.api_url)
    monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
    client = dpy.AutoShardedClient(intents=dpy.Intents(guilds=True), guild_ready_timeout=0.01)
    tree = app_commands.CommandTree(client)

    class Form(dpy.ui.Modal, title="Form"):
        name = dpy.ui.Label(text="Name", component=dpy.ui.TextInput())

        async def on_submit(self, interaction):
            await interaction.response.edit_message(content=self.name.component.value)

    class Buttons(dpy.ui.View):
        @dpy.ui.button(label="Open")
        async def open(self, interaction, _):
            await interaction.response.send_modal(Form())

    @tree.command()
    async def read(interaction: dpy.Interaction, file: dpy.Attachment, who: dpy.Member):
        await interaction.response.defer(ephemeral=True)
        text = f"{who.name}: {(await file.read()).decode()}"
        await interaction.edit_original_response(content=text, view=Buttons())

    @tree.command()
    async def silent(interaction: dpy.Interaction):
        pass

    async with client:
        await client.login(discord.token)
        await tree.sync()
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


async def test_a_command_with_a_file_leads_to_a_button_and_a_form(discord, table, client):
    ada = table.guild.add_member("ada")
    reply = await discord.slash(ada, table, "read", file=Upload("a.txt", b"hello"), who=ada)
    assert (reply.text, reply.message.ephemeral, table.messages) == ("ada: hello", True, [])
    assert 0 < reply.acknowledged_in < reply.answered_in
    await discord.submit(await discord.press(ada, reply.message, "Open"), {"Name": "Grace"})
    assert reply.text == "Grace"


async def test_a_command_with_no_response_is_unanswered(discord, table, client, monkeypatch):
    monkeypatch.setattr("tests.standin.interactions.FIRST_RESPONSE_SECONDS", 0.1)
    with pytest.raises(Unanswered):
        await discord.slash(table.guild.add_member("ada"), table, "silent")


async def test_a_repeated_nonce_returns_the_first_message_unless_it_was_deleted(table, client):
    channel = client.get_channel(table.id)
    first, second = await channel.send("one", nonce="n"), await channel.send("two", nonce="n")
    assert (first.id, table.text) == (second.id, "one")
    await first.delete()
    with pytest.raises(dpy.NotFound):
        await channel.send("three", nonce="n")


async def test_a_barred_channel_and_closed_dms_give_discords_codes(discord, table, client):
    ada = table.guild.add_member("ada")
    ada.dms_open = False
    table.deny()
    for channel in (table, ada.dm):
        with pytest.raises(dpy.Forbidden):
            await client.get_partial_messageable(channel.id).send("hello")
    assert discord.refusals == [50013, 50007]
    cached = client.get_channel(table.id)
    assert not cached.permissions_for(cached.guild.me).send_messages


async def test_a_fault_that_takes_effect_loses_only_the_answer(discord, table, client):
    discord.faults.append(Fault(status=503, takes_effect=True))
    with pytest.raises(dpy.DiscordServerError):
        await client.get_channel(table.id).send("hello")
    assert table.text == "hello"


async def test_events_missed_in_a_drop_come_with_the_resume(discord, table, client):
    discord.gateway.drop()
    channel = table.guild.add_channel("new")
    await until(lambda: client.get_channel(channel.id))
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)


@pytest.mark.parametrize(
    ("channels", "each", "admitted", "scope"), [(1, 6, 5, "user"), (51, 1, 50, "global")]
)
async def test_a_request_past_a_rate_limit_gets_a_429(discord, table, channels, each, admitted, scope):
    discord.limits.clock = lambda: 0.0
    targets = [table.guild.add_channel() for _ in range(channels)] * each
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as http:
        for target in targets:
            last = await http.post(f"{discord.api_url}/channels/{target.id}/messages", json={"content": "x"})
    assert (discord.count("send", 200), last.status) == (admitted, 429)
    assert last.headers["X-RateLimit-Scope"] == scope
