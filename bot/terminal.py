"""The same conversation in a terminal. Buttons are numbered, and typing a number taps one."""

import asyncio
import os
import re
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.conversation.conversation import Answer, answer, begin
from bot.conversation.message import Attachment, Message
from bot.conversation.reply import Span
from bot.services import Services
from data.kitchen import TERMINAL_PERSON_ID

_PROMPT = "> "
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Terminal:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._console = Console(soft_wrap=True, highlight=False)
        self._payloads: dict[str, str] = {}

    async def send(self, text: str) -> None:
        services, store = self._services, self._services.store
        await services.library.refresh()
        person = store.people.get(TERMINAL_PERSON_ID) or await store.commit(
            lambda: store.people.admit(TERMINAL_PERSON_ID, "Terminal", "member")
        )
        message = (
            Message(person.id, attachment=file)
            if (file := _named_file(text))
            else Message(person.id, text)
        )
        if payload := self._payloads.get(text.strip(" []")):
            message = replace(message, text="", payload=payload)
        done = await answer(*begin(services, person, message))
        await store.commit(done.write)
        self._show(done)

    def _show(self, done: Answer) -> None:
        for line in done.reply.lines:
            self._console.print(Text.assemble(*map(_styled, line)))
        for file in done.reply.files:
            path = self._services.settings.home / "sent" / file.name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(file.contents)
            self._console.print(Text(f"Saved as {path}"))
        self._payloads = {}
        for row in done.keyboard:
            labels = []
            for label, payload in row:
                number = str(len(self._payloads) + 1)
                self._payloads[number] = payload
                labels.append(f"[{number}]" if label == number else f"[{number} {label}]")
            self._console.print(_styled(Span(" ".join(labels))), style="cyan")
        self._console.print()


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


def chat(services: Services) -> None:
    is_interactive = sys.stdin.isatty()
    if is_interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing and history)
    terminal = Terminal(services)
    with asyncio.Runner() as runner, suppress(EOFError, KeyboardInterrupt):
        runner.run(terminal.send("/start"))
        while (text := input(_PROMPT).strip()).lower() not in ("/quit", "/exit", "quit", "exit"):
            if not is_interactive:
                print(text)
            if text:
                runner.run(terminal.send(text))
    print()
