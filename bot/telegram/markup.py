"""Render a reply as Telegram HTML, split into messages that Telegram will accept."""

import html
import re
from collections.abc import Iterator

from telegram.constants import MessageLimit

from bot.dialogue.reply import Reply, Span

MAX_RAW_BYTES = 32_768
_TAGS = {"bold": "b", "italic": "i"}
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
# Short enough to fit a message even if every character takes two UTF-16 units.
_LONGEST_PIECE = MessageLimit.MAX_TEXT_LENGTH // 2 - 1


def _html(span: Span) -> str:
    text = html.escape(span.text, quote=False)
    if span.style == "link":
        return f'<a href="{html.escape(span.url)}">{text}</a>'
    return f"<{_TAGS[span.style]}>{text}</{_TAGS[span.style]}>" if span.style in _TAGS else text


def _fitting(line: list[Span]) -> Iterator[list[Span]]:
    """The line, cut between words if it is too long for one message."""
    piece: list[Span] = []
    room = _LONGEST_PIECE
    for span in line:
        text = _CONTROL_CHARACTERS.sub("", span.text)
        while len(text) > room:
            cut = text.rfind(", ", 0, room) + 2
            cut = cut if cut > 1 else text.rfind(" ", 0, room) + 1 or room
            yield [*piece, span._replace(text=text[:cut])]
            piece, room, text = [], _LONGEST_PIECE, text[cut:]
        piece += [span._replace(text=text)] if text else []
        room -= len(text)
    yield piece


def render(reply: Reply) -> list[str]:
    limits = (MessageLimit.MAX_TEXT_LENGTH, MessageLimit.MESSAGE_ENTITIES, MAX_RAW_BYTES)
    messages: list[list[str]] = [[]]
    used = [0, 0, 0]
    for piece in (piece for line in reply.lines for piece in _fitting(line)):
        markup = "".join(map(_html, piece))
        size = (
            sum([len(span.text.encode("utf-16-le")) for span in piece]) // 2 + 1,
            sum([span.style != "plain" for span in piece]),
            len(markup.encode()) + 1,
        )
        used = [so_far + more for so_far, more in zip(used, size, strict=True)]
        if any(total > limit for total, limit in zip(used, limits, strict=True)):
            messages.append([])
            used = list(size)
        messages[-1].append(markup)
    texts = ["\n".join(lines).strip() for lines in messages]
    return [text for text in texts if as_plain_text(text).strip()]


def as_plain_text(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))
