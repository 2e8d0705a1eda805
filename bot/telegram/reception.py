"""Take updates in: check access, then store them before Telegram hears that they arrived."""

import logging
from functools import lru_cache, partial

from aiolimiter import AsyncLimiter

from bot.access import admit
from bot.conversation.reply import Reply
from bot.services import Services
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.sender import Sender, calls_for
from bot.telegram.updates import MESSAGE, Arrival, Json, read_update
from data.store.mailboxes import Letter

log = logging.getLogger(__name__)
_REFUSAL = "Sorry, this Larder is private. Ask its owner for an invitation link."
_NOT_IN_GROUPS = "I work in private chats only. Message me directly."
_REFUSALS_A_MINUTE = 5


class Reception:
    def __init__(self, services: Services, dispatcher: Dispatcher, sender: Sender) -> None:
        self._services = services
        self._dispatcher = dispatcher
        self._sender = sender
        self._refusals = lru_cache(1024)(lambda chat_id: AsyncLimiter(_REFUSALS_A_MINUTE))

    async def receive(self, updates: list[Json]) -> None:
        """Once this returns, the updates are on disk and may be confirmed."""
        arrivals = list(filter(None, map(_read, updates)))
        if not arrivals:
            return
        letters, refused = await self._services.store.commit(partial(self._store, arrivals))
        for letter in letters:
            self._dispatcher.lanes.add(letter)
        for arrival in arrivals:
            if arrival.tap_id:
                receipt = {"method": "answerCallbackQuery", "callback_query_id": arrival.tap_id}
                self._sender.try_once(receipt)
        for arrival in refused:
            await self._refuse(arrival)

    def _store(self, arrivals: list[Arrival]) -> tuple[list[Letter], list[Arrival]]:
        store, now = self._services.store, self._services.clock()
        is_open = self._services.settings.access == "open"
        letters, refused = [], []
        for arrival in arrivals:
            message = arrival.message
            if store.inbox.has_seen(arrival.update_id):
                continue
            if arrival.is_private and admit(
                store.people,
                message.person_id,
                arrival.sender_name,
                message.text,
                now,
                is_open=is_open,
            ):
                body = MESSAGE.dump_json(message, exclude_defaults=True).decode()
                letters.append(store.inbox.add(arrival.update_id, message.chat_id, body, now))
            elif arrival.is_private or message.text.startswith("/"):
                refused.append(arrival)
        return letters, refused

    async def _refuse(self, arrival: Arrival) -> None:
        limiter = self._refusals(arrival.message.chat_id)
        if limiter.has_capacity():
            await limiter.acquire()
            reply = Reply.of(_REFUSAL if arrival.is_private else _NOT_IN_GROUPS)
            self._sender.try_once(calls_for(arrival.message, reply)[0])


def _read(update: Json) -> Arrival | None:
    try:
        return read_update(update)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        log.warning("Skipped a malformed update (%s).", type(error).__name__)
        return None
