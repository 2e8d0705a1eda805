import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from data.store.mailboxes import Letter

_BULK_LANE = 0  # no Telegram chat has this id


class Tasks:
    """Background tasks that can be waited for and stopped together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def finish(self, seconds: float) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


class Lanes:
    """Chats run side by side, and each chat's letters run in order."""

    def __init__(self, work: Callable[[Letter], Awaitable[None]]) -> None:
        self.tasks = Tasks()
        self._work = work
        self._waiting: dict[int, deque[Letter]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def add(self, letter: Letter, *, in_bulk: bool = False) -> None:
        """Letters in bulk share one lane, so that a thousand of them crowd out no live chat."""
        lane = _BULK_LANE if in_bulk else letter.chat_id
        if lane not in self._waiting:
            self._waiting[lane] = deque()
            self.tasks.start(self._run(lane))
        self._waiting[lane].append(letter)

    async def _run(self, chat_id: int) -> None:
        lane = self._waiting[chat_id]
        try:
            while lane:
                await self._work(lane[0])
                lane.popleft()
        finally:
            del self._waiting[chat_id]
