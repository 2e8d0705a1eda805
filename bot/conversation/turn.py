"""What a handler is given, and what it gives back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from inspect import isawaitable
from typing import TypeVar

from bot.conversation.message import Message
from bot.conversation.reply import Reply
from bot.conversation.requests import Request, decode
from bot.services import Services
from data.kitchen import Kitchen, Person
from data.store.exchanges import Exchanges
from data.store.store import Store
from engine.library import Library

Subject = TypeVar("Subject", bound=Request)


@dataclass(frozen=True)
class Turn:
    services: Services
    message: Message
    person: Person
    kitchen: Kitchen
    exchanges: Exchanges

    @property
    def library(self) -> Library:
        return self.services.library

    @property
    def store(self) -> Store:
        return self.services.store

    @property
    def now(self) -> float:
        return self.services.clock()

    @property
    def is_shared(self) -> bool:
        """Whether other people rely on this kitchen's rules."""
        return self.person.is_a_group or len(self.store.people.in_kitchen(self.kitchen.id)) > 1

    def awaiting(self) -> Request | None:
        """The subject of the very last reply, which a bare answer may be an answer to."""
        exchange = self.exchanges.latest()
        return decode(exchange.subject) if exchange and exchange.subject else None

    def last(self, kind: type[Subject]) -> Subject | None:
        """The subject of the last reply that had one of this kind, such as the open recipe."""
        exchange = self.exchanges.latest_about(kind.__name__)
        subject = decode(exchange.subject) if exchange else None
        return subject if isinstance(subject, kind) else None


@dataclass(frozen=True)
class Outcome:
    reply: Reply
    # The kitchen as it should now be. The conversation stores the difference and adds Undo.
    kitchen: Kitchen | None = None
    can_be_undone: bool = True
    # Run in the transaction that holds the reply.
    writes: Sequence[Callable[[], object]] = ()
    # What the reply shows, for a later "2", "more" or bare /carbon to refer to.
    subject: Request | None = None


@singledispatch
def handle(
    request: Request, turn: Turn
) -> Reply | Outcome | Request | Awaitable[Reply | Outcome | Request]:
    """Handlers register here. One may return another request, to be handled in its place."""
    raise NotImplementedError(type(request).__name__)


async def outcome_of(request: Request, turn: Turn) -> Outcome:
    result = handle(request, turn)
    if isawaitable(result):
        result = await result
    if isinstance(result, Request):
        return await outcome_of(result, turn)
    return result if isinstance(result, Outcome) else Outcome(result)
