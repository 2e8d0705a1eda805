"""From Telegram's update to Larder's message."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from bot.conversation.message import Attachment, Message

Json = dict[str, Any]
MESSAGE = TypeAdapter(Message)
ALLOWED_UPDATES = ["message", "edited_message", "callback_query"]
_OTHER_CONTENT = (
    "voice audio video video_note animation sticker contact location venue poll dice story"
)


@dataclass(frozen=True, slots=True)
class Arrival:
    update_id: int
    message: Message
    sender_name: str
    is_private: bool
    tap_id: str | None


def _attachment(message: Json) -> Attachment | None:
    if any(kind in message for kind in _OTHER_CONTENT.split()):
        return Attachment("other")
    if sizes := message.get("photo"):
        largest = max(sizes, key=lambda size: size["width"] * size["height"])
        return Attachment("photo", largest["file_id"], size_bytes=largest.get("file_size", 0))
    if file := message.get("document"):
        return Attachment(
            "file", file["file_id"], _text(file.get("file_name", "")), file.get("file_size", 0)
        )
    return None


def _text(value: str) -> str:
    return value.encode(errors="replace").decode()


def read_update(update: Json) -> Arrival | None:
    """None for an update that asks for nothing. Raises if it is malformed."""
    tap = update.get("callback_query")
    body = tap.get("message") if tap else update.get("message") or update.get("edited_message")
    sender = (tap or body or {}).get("from")
    if not body or not sender:
        return None
    fields = {"chat_id": body["chat"]["id"], "person_id": sender["id"]}
    if tap:
        fields |= {"payload": _text(tap.get("data", "")), "tapped_message_id": body["message_id"]}
    else:
        text, is_edit = (
            _text(body.get("text") or body.get("caption") or ""),
            "message" not in update,
        )
        attachment = None if is_edit else _attachment(body)
        if not text and not attachment:
            return None
        fields |= {"text": text, "attachment": attachment, "is_edit": is_edit}
    name = " ".join(filter(None, (sender.get("first_name"), sender.get("last_name"))))
    return Arrival(
        update_id=int(update["update_id"]),
        message=MESSAGE.validate_python(fields),
        sender_name=_text(name),
        is_private=body["chat"]["type"] == "private",
        tap_id=tap["id"] if tap else None,
    )
