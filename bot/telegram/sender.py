"""Deliver the outbox: in order for each chat, inside the flood limits, until Telegram has it."""

import asyncio
import logging
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import orjson
from aiolimiter import AsyncLimiter
from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.dialogue.message import Message
from bot.dialogue.reply import File, Reply
from bot.services import Services
from bot.telegram.client import Client
from bot.telegram.lanes import BULK_LANE, Lanes
from bot.telegram.markup import as_plain_text, render
from bot.telegram.retrying import asked_to_wait_seconds, backoff_seconds, commit_patiently
from data.store.mailboxes import MailboxEntry

log = logging.getLogger(__name__)
Keyboard = Sequence[Sequence[tuple[str, str]]]
Call = dict[str, Any]
# Telegram allows about one message a second in a chat, and short bursts.
_BURST = 20
_CHATS_TRACKED = 4096
# Of the 30 messages a second that a bot may send, the rest are left for live replies.
_BULK_A_SECOND = 20
_IN_BULK = "in_bulk"
_AS_HTML: Call = {
    "method": "sendMessage",
    "parse_mode": "HTML",
    "link_preview_options": {"is_disabled": True},
}


def calls_for(message: Message, reply: Reply, keyboard: Keyboard = ()) -> list[Call]:
    """The Bot API calls that show `reply` in answer to `message`."""
    address: Call = {"chat_id": message.chat_id}
    if message.thread_id:
        address["message_thread_id"] = message.thread_id
    if message.delivery:
        address[_IN_BULK] = True
    texts = [_AS_HTML | {"text": text} for text in render(reply)]
    if keyboard:
        rows = [[{"text": label, "callback_data": data} for label, data in row] for row in keyboard]
        texts[-1]["reply_markup"] = {"inline_keyboard": rows}
    if reply.in_place and message.tapped_message_id and len(texts) == 1:
        edited = {"chat_id": message.chat_id, "message_id": message.tapped_message_id}
        return [texts[0] | edited | {"method": "editMessageText"}]
    return [call | address for call in (*map(_upload, reply.files), *texts)]


def _upload(file: File) -> Call:
    method, field = ("sendPhoto", "photo") if file.is_picture else ("sendDocument", "document")
    return {"method": method, "upload": (field, file.name, b64encode(file.contents).decode())}


def _fallback(call: Call, error: BadRequest) -> Call | None:
    """A plainer call to try when Telegram rejects this one."""
    if "not modified" in error.message:
        return None
    if call["method"] == "editMessageText":
        return {key: value for key, value in call.items() if key != "message_id"} | {
            "method": "sendMessage"
        }
    if "parse_mode" in call and "chat not found" not in error.message.lower():
        plain = {key: value for key, value in call.items() if key != "parse_mode"}
        return plain | {"text": as_plain_text(call["text"])}
    log.warning("Telegram rejected a reply: %s", error.message)
    return None


class Sender:
    def __init__(self, client: Client, services: Services) -> None:
        self.lanes = Lanes()
        self._bulk_limiter = AsyncLimiter(1, 1 / _BULK_A_SECOND)
        self._client = client
        self._store = services.store
        self._is_limited = services.settings.flood_limits
        self._limiter_for = lru_cache(_CHATS_TRACKED)(lambda chat_id: AsyncLimiter(_BURST, _BURST))

    def post(self, calls: list[Call]) -> list[MailboxEntry]:
        """Put calls in the outbox, in a transaction. Once committed, `send` the entries."""
        return [
            self._store.outbox.add(call["chat_id"], orjson.dumps(call).decode()) for call in calls
        ]

    def send(self, entries: list[MailboxEntry]) -> None:
        for entry in entries:
            if _IN_BULK in orjson.loads(entry.body):
                self.lanes.add(BULK_LANE, partial(self._release, entry))
            else:
                self.lanes.add(entry.chat_id, partial(self._deliver, entry))

    async def _release(self, entry: MailboxEntry) -> None:
        if self._is_limited:
            await self._bulk_limiter.acquire()
        self.lanes.add(entry.chat_id, partial(self._deliver, entry))

    def try_once(self, call: Call) -> None:
        """For what is not worth storing, or must not be: a tap's receipt, a stranger's refusal."""

        async def attempt() -> None:
            with suppress(TelegramError):
                await self._call(call)

        self.lanes.start(attempt())

    async def _call(self, call: Call) -> None:
        parameters = {key: value for key, value in call.items() if key not in ("method", _IN_BULK)}
        if "upload" in parameters:
            field, name, contents = parameters.pop("upload")
            parameters[field] = InputFile(b64decode(contents), name)
        await self._client.do_api_request(call["method"], parameters)

    async def _deliver(self, entry: MailboxEntry) -> None:
        if self._is_limited:
            await self._limiter_for(entry.chat_id).acquire()
        call: Call | None = orjson.loads(entry.body)
        delays = backoff_seconds()
        while call:
            try:
                await self._call(call)
                break
            except RetryAfter as error:
                await asyncio.sleep(asked_to_wait_seconds(error))
            except Forbidden:
                log.info(
                    "Dropped a reply, and paused deliveries, for a chat that has blocked the bot."
                )
                await commit_patiently(
                    self._store, partial(self._store.subscriptions.pause_all, call["chat_id"])
                )
                break
            except ChatMigrated as error:
                renumber = partial(self._store.people.renumber, call["chat_id"], error.new_chat_id)
                await commit_patiently(self._store, renumber)
                call["chat_id"] = error.new_chat_id
            except BadRequest as error:
                call = _fallback(call, error)
            except TelegramError as error:
                log.warning("Could not send a reply (%s); trying again.", error.message)
                await asyncio.sleep(next(delays))
        await commit_patiently(self._store, partial(self._store.outbox.remove, entry))
