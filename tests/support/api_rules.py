"""What the Bot API accepts: its published description where that is present, and its limits."""

import json
import re
from functools import cache
from pathlib import Path

from tests.support.html_rules import RejectedError, checked_length, visible_text

_DESCRIPTION = Path(__file__).parents[3] / "shared/data/telegram/bot-api.json"
_PLAIN_TYPES = {
    "String": str,
    "Integer": int,
    "Boolean": bool,
    "Float": (int, float),
    "InputFile": bytes,
}
_ALWAYS_TEXT = {"text", "caption", "callback_query_id", "secret_token", "url", "file_id"}


@cache
def _description():
    return json.loads(_DESCRIPTION.read_text()) if _DESCRIPTION.exists() else None


def decoded(name, value):
    """A form field's value. Anything but text travels as JSON."""
    if not isinstance(value, str):
        return value.file.read()
    try:
        return value if name in _ALWAYS_TEXT else json.loads(value)
    except ValueError:
        return value


def _is_a(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_is_a(item, kind[9:]) for item in value)
    if kind in _PLAIN_TYPES:
        return isinstance(value, _PLAIN_TYPES[kind])
    entry = _description()["types"][kind]
    if "subtypes" in entry:
        return any(_is_a(value, subtype) for subtype in entry["subtypes"])
    return isinstance(value, dict) and not _faults(value, entry)


def _faults(values, entry):
    fields = {field["name"]: field for field in entry.get("fields", ())}
    missing = [name for name, field in fields.items() if field["required"] and name not in values]
    return missing + [
        name
        for name, value in values.items()
        if name not in fields or not any(_is_a(value, kind) for kind in fields[name]["types"])
    ]


def check(method, values):
    """The visible text of the call, if it has any. Raises what Telegram would answer."""
    if _description():
        if method not in _description()["methods"]:
            raise RejectedError("Not Found", 404)
        if faults := _faults(values, _description()["methods"][method]):
            raise RejectedError(f"wrong or missing parameters {faults}")
    buttons = [b for row in values.get("reply_markup", {}).get("inline_keyboard", ()) for b in row]
    if len(buttons) > 100 or not all(
        button["text"] and 1 <= len(button["callback_data"].encode()) <= 64 for button in buttons
    ):
        raise RejectedError("BUTTON_DATA_INVALID")
    commands = values.get("commands", ())
    if len(commands) > 100 or not all(
        re.fullmatch("[a-z0-9_]{1,32}", each["command"]) and 1 <= len(each["description"]) <= 256
        for each in commands
    ):
        raise RejectedError("BOT_COMMAND_INVALID")
    if not re.fullmatch("[A-Za-z0-9_-]{1,256}", values.get("secret_token", "unset")):
        raise RejectedError("secret token contains unallowed characters")
    if method in ("sendMessage", "editMessageText"):
        return (visible_text if values.get("parse_mode") == "HTML" else checked_length)(
            values["text"]
        )
    return None
