import asyncio
import logging

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.telegram.client import Client
from bot.telegram.health import Health
from bot.telegram.reception import Reception
from bot.telegram.retrying import asked_to_wait_seconds, backoff_seconds
from bot.telegram.updates import ALLOWED_UPDATES
from data.store.database import StorageError

log = logging.getLogger(__name__)
_LONG_POLL_SECONDS = 30


async def poll(client: Client, reception: Reception, health: Health) -> None:
    """Asking for the next offset confirms a batch, so that waits until the batch is stored."""
    query = {"timeout": _LONG_POLL_SECONDS, "allowed_updates": ALLOWED_UPDATES}
    offset: dict[str, int] = {}
    delays = backoff_seconds()
    while True:
        try:
            updates = await client.do_api_request(
                "getUpdates", query | offset, read_timeout=_LONG_POLL_SECONDS + 10
            )
            await reception.receive(updates)
        except InvalidToken:
            raise
        except RetryAfter as error:
            await asyncio.sleep(asked_to_wait_seconds(error))
        except (TelegramError, StorageError) as error:
            health.problem = _explain(error)
            log.warning("%s Trying again.", health.problem)
            await asyncio.sleep(next(delays))
        else:
            # No offset is kept through a quiet spell, after which ids may start again lower.
            offset = {"offset": updates[-1]["update_id"] + 1} if updates else {}
            delays = backoff_seconds()
            health.heard_from_telegram()


def _explain(error: Exception) -> str:
    if isinstance(error, Conflict):
        rival = (
            "A webhook has been set for"
            if "webhook" in error.message
            else "Another program is using"
        )
        return f"{rival} this bot's token (409 Conflict): run only one instance."
    place = "write to storage" if isinstance(error, StorageError) else "reach Telegram"
    return f"Cannot {place} ({type(error).__name__})."
