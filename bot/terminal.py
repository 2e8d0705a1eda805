"""The same conversation in a terminal. Buttons are numbered, and typing a number taps one."""

import asyncio
import json
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.app import conversation
from bot.dialogue.conversation import Answer
from bot.dialogue.message import Attachment, Message
from bot.dialogue.reply import APOLOGY, Reply, Span
from bot.services import Services
from data.kitchen import TERMINAL_PERSON_ID

log = logging.getLogger(__name__)
_PROMPT = "> "
_QUIT = ("/quit", "/exit", "quit", "exit")
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Terminal:
    def __init__(self, services: Services, as_json: bool) -> None:
        self._services, self._as_json = services, as_json
        self._console = Console(soft_wrap=True, highlight=False)
        self._payloads: dict[str, str] = {}

    async def send(self, text: str) -> None:
        try:
            done = await self._answer(text)
        except Exception:
            log.exception("Could not handle a message.")
            done = None
        reply = done.reply if done else Reply.of(APOLOGY)
        for file in reply.files:
            path = self._services.settings.home / "sent" / file.name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(file.contents)
            reply.line(f"Saved as {path}")
        payloads = [payload for row in (done.keyboard if done else ()) for _, payload in row]
        self._payloads = {str(number): payload for number, payload in enumerate(payloads, 1)}
        if self._as_json:
            print(_as_json(reply, done), flush=True)
        else:
            self._show(reply)

    async def _answer(self, text: str) -> Answer:
        services, store = self._services, self._services.store
        await services.library.refresh()
        person = store.people.get(TERMINAL_PERSON_ID) or await store.commit(
            lambda: store.people.admit(TERMINAL_PERSON_ID, "Terminal", "member")
        )
        file, payload = _named_file(text), self._payloads.get(text.strip(" []"))
        message = Message(person.id, "" if file or payload else text, file, payload=payload)
        done = await conversation.answer(*conversation.begin(services, person, message))
        await store.commit(done.write)
        return done

    def _show(self, reply: Reply) -> None:
        for line in reply.lines:
            self._console.print(Text.assemble(*map(_styled, line)))
        numbers = iter(self._payloads)
        for row in reply.buttons:
            named = ((next(numbers), button.label) for button in row)
            labels = (f"[{n}]" if label == n else f"[{n} {label}]" for n, label in named)
            self._console.print(_styled(Span(" ".join(labels))), style="cyan")
        self._console.print()


def _as_json(reply: Reply, done: Answer | None) -> str:
    shown = done.turn.state.dishes_on_show() if done and done.turn.state.age == 0 else []
    readings = (done and done.turn.library.reading(done.turn.kitchen, d.recipe_id) for d in shown)
    fields = {
        "reply": reply.text,
        "buttons": [button.label for row in reply.buttons for button in row],
        "requests": [type(request).__name__ for request in (done.requests if done else ())],
        "dishes": [{"id": each.recipe.id, "title": each.recipe.title} for each in readings if each],
        "unread": done.unread if done else [],
        "changed": bool(done and done.has_changed),
    }
    return json.dumps(fields, ensure_ascii=False)


def _named_file(text: str) -> Attachment | None:
    """A path, quoted or not, sends that file."""
    path = os.path.expanduser(text.strip("'\""))  # noqa: PTH111 (pathlib raises on odd text)
    if "." not in text or not os.path.isfile(path):  # noqa: PTH113
        return None
    return Attachment("file", path, Path(path).name, Path(path).stat().st_size)


def _styled(span: Span) -> Text:
    text = f"{span.text} <{span.url}>" if span.style == "link" else span.text
    style = span.style if span.style in ("bold", "italic") else ""
    return Text(_CONTROL_CHARACTERS.sub("", text), style)


def _messages(as_json: bool) -> Iterator[str]:
    """A paste is one message, and so is a piped line that is a JSON string."""
    if sys.stdin.isatty() and not as_json:
        from prompt_toolkit import PromptSession

        yield from iter(PromptSession[str](_PROMPT).prompt, None)
    for line in sys.stdin.buffer:
        text = line.decode("utf-8-sig", "replace").strip()
        if not as_json:
            print(_PROMPT + text)
        with suppress(ValueError):
            text = json.loads(text) if text.startswith('"') else text
        yield text.encode(errors="replace").decode()


def chat(services: Services, *, as_json: bool = False) -> None:
    terminal = Terminal(services, as_json)
    with asyncio.Runner() as runner, suppress(EOFError, KeyboardInterrupt):
        if not as_json:
            runner.run(terminal.send("/start"))
        for text in map(str.strip, _messages(as_json)):
            if text.lower() in _QUIT:
                break
            if text:
                runner.run(terminal.send(text))
