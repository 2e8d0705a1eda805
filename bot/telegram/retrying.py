import asyncio
import logging
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import TypeVar

from telegram.error import RetryAfter

from data.store.database import StorageError
from data.store.store import Store

Result = TypeVar("Result")
log = logging.getLogger(__name__)


def backoff_seconds(longest: float = 30) -> Iterator[float]:
    delay = 0.25
    while True:
        yield delay
        delay = min(delay * 2, longest)


def asked_to_wait_seconds(error: RetryAfter) -> float:
    delay = error.retry_after
    return delay.total_seconds() if isinstance(delay, timedelta) else delay


async def commit_patiently(store: Store, write: Callable[[], Result]) -> Result:
    """Wait out a full disk or a locked file, rather than drop what was to be written."""
    delays = backoff_seconds(longest=5)
    while True:
        try:
            return await store.commit(write)
        except StorageError as error:
            log.error("Cannot write to storage (%s); trying again.", error)
            await asyncio.sleep(next(delays))
