"""Each case runs in a process of its own, since logging is set up for a whole process."""

import subprocess
import sys

import pytest

PRELUDE = """
import asyncio, logging, sys, threading, warnings
from bot.runtime import logs
logs.configure("DEBUG")
secret = sys.argv[1]
ours, theirs = logging.getLogger("bot.test"), logging.getLogger("discord.test")
def fail(*_):
    try:
        raise KeyError(secret)
    except KeyError as error:
        error.add_note(secret)
        raise ExceptionGroup(secret, [ValueError(secret)]) from error
async def forget_a_task():
    async def job():
        raise ValueError(secret)
    asyncio.create_task(job())
    asyncio.get_running_loop().call_soon(fail, secret)
    await asyncio.sleep(0.01)
"""
CASES = {
    "fail()": ["KeyError", "ValueError", "ExceptionGroup", "in fail"],
    "ours.debug('Turn %d of campaign %s', 3, 17)": ["DEBUG bot.test: Turn 3 of campaign 17"],
    "ours.error('Failed: %s', OSError(28, secret))": ["Failed: OSError (errno 28)"],
    "theirs.info(secret); theirs.warning('POST %s got %d', secret, 429)": ["POST … got 429"],
    "theirs.error('Ignoring exception in view %r', [secret])": ["Ignoring exception in view"],
    "theirs.error('Bad payload %s', {'content': secret})": ["Bad payload"],
    "warnings.warn(secret)": ["UserWarning"],
    "threading.Thread(target=fail).start()": ["An error in a thread"],
    "asyncio.run(forget_a_task())": ["Task exception was never retrieved", "Exception in callback fail"],
    "ours.info('Turn %d', secret)": ["Turn %d"],
}


@pytest.mark.parametrize(("code", "expected"), CASES.items())
def test_the_log_says_what_failed_and_where_but_quotes_nothing(code, expected):
    command = [sys.executable, "-c", PRELUDE + code, "moonwater"]
    printed = subprocess.run(command, capture_output=True, text=True).stderr
    assert "moonwater" not in printed
    assert [part for part in expected if part not in printed] == []
