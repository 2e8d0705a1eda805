"""What a feature declares: its commands, a reader for each intent, a handler for each request."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_type_hints

from bot.dialogue.commands import Command
from bot.dialogue.reply import Reply
from bot.dialogue.requests import Request
from bot.dialogue.turn import Outcome, Turn
from bot.language.clause import Clause

Result = Reply | Outcome | Request  # a request is handled in the first one's place
Handler = Callable[[Any, Turn], Result | Awaitable[Result]]
Intent = str
# Gives the clause's request, another intent to read it as, or None if it asks for nothing.
Reader = Callable[[Clause, Turn], Request | Intent | None]
# For what is not words: a photo, a link, a barcode, a delivery that fell due.
Recogniser = Callable[[Turn], Request | None]
AnyHandler = TypeVar("AnyHandler", bound=Handler)
AnyReader = TypeVar("AnyReader", bound=Reader)


@dataclass
class Feature:
    commands: list[Command] = field(default_factory=list)
    readers: dict[str, Reader] = field(default_factory=dict)
    handlers: dict[type[Request], Handler] = field(default_factory=dict)
    recognisers: list[Recogniser] = field(default_factory=list)

    def reads(self, *intents: str) -> Callable[[AnyReader], AnyReader]:
        def register(reader: AnyReader) -> AnyReader:
            self.readers |= dict.fromkeys(intents, reader)
            return reader

        return register

    def means(self, **requests: Request) -> None:
        """For intents that have no slots."""
        for intent, request in requests.items():
            self.readers[intent] = lambda clause, turn, fixed=request: fixed  # type: ignore[misc]

    def handles(self, handler: AnyHandler) -> AnyHandler:
        self.handlers[get_type_hints(handler)["request"]] = handler
        return handler

    def recognises(self, recogniser: Recogniser) -> Recogniser:
        self.recognisers.append(recogniser)
        return recogniser
