"""Telegram's rules for HTML messages."""

import re

TAGS = {
    "b",
    "strong",
    "i",
    "em",
    "u",
    "ins",
    "s",
    "strike",
    "del",
    "a",
    "code",
    "pre",
    "blockquote",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_TAG = re.compile(r"""<(/?)([\w-]*)((?:\s+[\w-]+="[^"<>]*")*)\s*>|<""")


class RejectedError(Exception):
    def __init__(self, description, code=400, **parameters):
        super().__init__(f"Bad Request: {description}" if code == 400 else description)
        self.code, self.parameters = code, parameters


def _decode(entity):
    name = entity[1]
    if name.startswith("#"):
        return chr(int(name[2:], 16) if name[1] == "x" else int(name[1:]))
    return _NAMED.get(name, entity[0])


def checked_length(text, most=4096):
    if not text.strip():
        raise RejectedError("message text is empty")
    if len(text) > most:
        raise RejectedError("message is too long")
    return text


def visible_text(markup, most=4096):
    """What a person would see, or RejectedError as Telegram would answer."""
    if len(markup.encode()) > 32_768:
        raise RejectedError("message is too long")
    open_tags, entities = [], 0
    for tag in _TAG.finditer(markup):
        if tag[2] not in TAGS:
            raise RejectedError(f'can\'t parse entities: Unsupported start tag "{tag[2]}"')
        if not tag[1]:
            open_tags.append(tag[2])
            entities += 1
        elif not open_tags or open_tags.pop() != tag[2]:
            raise RejectedError("can't parse entities: Unmatched end tag")
    if open_tags:
        raise RejectedError("can't parse entities: Can't find end tag")
    if entities > 100:
        raise RejectedError("entities beyond 100 would be ignored")
    text = re.sub(r"&(\w+|#\d+|#x[\da-f]+);", _decode, _TAG.sub("", markup))
    return checked_length(text, most)
