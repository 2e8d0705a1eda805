"""Work through the inbox, so that each update is applied exactly once and answered."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable
from functools import partial
from weakref import WeakValueDictionary

import orjson

from bot.access import is_admitted
from bot.conversation.conversation import Answer, answer, begin
from bot.conversation.message import Message
from bot.conversation.reply import Reply
from bot.services import Services
from bot.telegram.lanes import Lanes, Tasks
from bot.telegram.retrying import commit_patiently
from bot.telegram.sender import Call, Sender, calls_for
from bot.telegram.updates import MESSAGE
from data.store.mailboxes import Letter

log = logging.getLogger(__name__)
MOST_CRASHES = 3
APOLOGY = "Sorry, something went wrong with that message. Nothing has changed."


class Dispatcher:
    def __init__(self, services: Services, sender: Sender) -> None:
        self.lanes = Lanes(self._take)
        self.jobs = Tasks()
        self._services = services
        self._store = services.store
        self._sender = sender
        self._kitchen_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._interrupted: set[int] = set()
        self._one_suspect_at_a_time = asyncio.Lock()

    def resume(self) -> None:
        """Take up what the last run left unanswered."""
        for letter in self._store.inbox.pending():
            self._interrupted.add(letter.id)
            self.add(letter)

    def post(self, message: Message, update_id: int | None = None) -> Letter:
        """Put a message in the inbox, in a transaction. Once committed, `add` the letter."""
        body = MESSAGE.dump_json(message, exclude_defaults=True).decode()
        return self._store.inbox.add(update_id, message.chat_id, body, self._services.clock())

    def add(self, letter: Letter) -> None:
        self.lanes.add(letter, in_bulk="delivery" in orjson.loads(letter.body))

    async def _take(self, letter: Letter) -> None:
        if letter.id not in self._interrupted:
            return await self._apologising(letter, self._handle(letter))
        self._interrupted.remove(letter.id)
        # Any of these may be what ended the last run. Counting only now, and singly, puts the
        # blame on the right one and costs an ordinary update nothing.
        async with self._one_suspect_at_a_time:
            crashes = await commit_patiently(
                self._store, partial(self._store.inbox.count_retry, letter)
            )
            if crashes >= MOST_CRASHES:
                log.error("Set aside an update that stopped the process %d times.", crashes)
                return await self._apologise(letter)
            return await self._apologising(letter, self._handle(letter))

    async def _handle(self, letter: Letter) -> None:
        message = MESSAGE.validate_json(letter.body)
        person = self._store.people.get(message.chat_id)
        if person is None or not is_admitted(
            person, is_open=self._services.settings.access == "open"
        ):
            return await self._finish(letter, [])
        async with self._kitchen_locks.setdefault(person.kitchen_id, asyncio.Lock()):
            turn, request = begin(self._services, person, message)
            work = self._conclude(letter, answer(turn, request))
            if request.is_slow:
                return self.jobs.start(self._apologising(letter, work))
            return await work

    async def _conclude(self, letter: Letter, pending: Awaitable[Answer]) -> None:
        done = await pending
        await self._finish(letter, calls_for(done.turn.message, done.reply, done.keyboard), done)

    async def _finish(self, letter: Letter, calls: list[Call], done: Answer | None = None) -> None:
        """One transaction holds the change, the done mark and the reply."""

        def write() -> list[Letter]:
            if done:
                done.write()
            self._store.inbox.mark_done(letter)
            return self._sender.post(calls)

        self._sender.send(await commit_patiently(self._store, write))

    async def _apologising(self, letter: Letter, work: Awaitable[None]) -> None:
        try:
            await work
        except Exception as error:
            # Without the error's own words, which may quote the message.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("Could not handle an update: %s\n%s", type(error).__name__, frames)
            await self._apologise(letter)

    async def _apologise(self, letter: Letter) -> None:
        await self._finish(letter, calls_for(Message(letter.chat_id), Reply.of(APOLOGY)))
