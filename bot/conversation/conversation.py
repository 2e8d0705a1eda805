"""Answer a message in two steps: compute, which writes nothing, then one short transaction."""

import secrets
from dataclasses import dataclass, replace
from importlib import import_module
from pkgutil import iter_modules

from bot.conversation import handlers
from bot.conversation.message import Message
from bot.conversation.payloads import Payload
from bot.conversation.reply import Button, Reply
from bot.conversation.requests import Request, Undo, encode
from bot.conversation.turn import Outcome, Turn, outcome_of
from bot.conversation.understanding import understand
from bot.conversation.views.wording import as_sentence
from bot.services import Services
from data.changes import Change
from data.errors import LarderError
from data.kitchen import Person
from data.store.exchanges import Exchange
from engine.planning.schedule import local_time

for module in iter_modules(handlers.__path__):  # importing one registers its handlers
    import_module(f"{handlers.__name__}.{module.name}")


@dataclass(frozen=True)
class Answer:
    turn: Turn
    request: Request
    outcome: Outcome
    change: Change | None
    token: str

    @property
    def reply(self) -> Reply:
        return self.outcome.reply

    @property
    def keyboard(self) -> list[list[tuple[str, str]]]:
        """Rows of label and payload."""
        return [
            [
                (button.label, str(Payload(self.token, row, column)))
                for column, button in enumerate(buttons)
            ]
            for row, buttons in enumerate(self.reply.buttons)
        ]

    def write(self) -> None:
        """Call inside a transaction, before the reply is shown."""
        turn, outcome = self.turn, self.outcome
        if self.change:
            turn.services.store.kitchens.apply(self.change)
        tapped = Payload.parse(turn.message.payload or "")
        if tapped and (self.change or outcome.writes) and not self.request.is_repeatable:
            turn.exchanges.spend_buttons(tapped.token, tapped.row)
        if self.reply.buttons or outcome.subject:
            buttons = [[(b.label, encode(b.request)) for b in row] for row in self.reply.buttons]
            exchange = Exchange(self.token, buttons, outcome.subject and encode(outcome.subject))
            turn.exchanges.add(exchange, self.change if outcome.can_be_undone else None)
        for write in outcome.writes:
            write()


def begin(services: Services, person: Person, message: Message) -> tuple[Turn, Request]:
    store = services.store
    kitchen = store.kitchens.get(person.kitchen_id)
    kitchen = replace(kitchen, today=local_time(services.clock(), kitchen.zone).date())
    turn = Turn(services, message, person, kitchen, store.exchanges(message.chat_id, kitchen.id))
    return turn, understand(turn)


async def answer(turn: Turn, request: Request) -> Answer:
    try:
        outcome = await outcome_of(request, turn)
    except LarderError as error:
        outcome = Outcome(Reply.of(as_sentence(str(error))))
    token = secrets.token_urlsafe(9)
    change = None
    if outcome.kitchen and outcome.kitchen != turn.kitchen:
        change = Change.between(turn.kitchen, outcome.kitchen)
        if outcome.can_be_undone:
            outcome.reply.row(Button("Undo", Undo(token)))
    return Answer(turn, request, outcome, change, token)
