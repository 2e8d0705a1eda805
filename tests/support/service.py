"""The Telegram service inside the test's own event loop, which starts faster than a process."""

import asyncio
import time
from contextlib import asynccontextmanager

from bot.services import Services
from bot.settings import Settings
from bot.telegram.service import serve
from tests.support.bot_api import TOKEN
from tests.support.chat import OFFLINE
from tests.support.process import until


@asynccontextmanager
async def running(home, api, clock=time.time, **settings):
    defaults = OFFLINE | {"api_url": api.url, "port": 0, "access": "open", "flood_limits": False}
    services = Services.open(Settings(home=home, **defaults | settings), clock)
    polls = len(api.calls["getUpdates"])
    service = asyncio.create_task(serve(services, TOKEN))
    try:
        await until(lambda: len(api.calls["getUpdates"]) > polls or service.done())
        yield services
        assert not service.done() and not api.rejected
    finally:
        service.cancel()
        await asyncio.wait([service])
        services.store.close()
