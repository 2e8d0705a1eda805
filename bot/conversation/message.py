from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Attachment:
    kind: Literal["photo", "file", "other"]
    reference: str = ""  # whatever the transport needs to fetch it
    name: str = ""
    size_bytes: int = 0


@dataclass(frozen=True, slots=True)
class Message:
    """Something that a person typed, sent or tapped."""

    chat_id: int
    person_id: int
    text: str = ""
    attachment: Attachment | None = None
    is_edit: bool = False
    payload: str | None = None  # of the button that was tapped
    tapped_message_id: int | None = None
