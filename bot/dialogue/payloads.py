"""A button carries only its place in a stored reply, so its payload is short and holds no data."""

import re
from typing import NamedTuple

_PATTERN = re.compile(r"([\w-]{1,16}):(\d{1,3}):(\d{1,3})", re.ASCII)


class Payload(NamedTuple):
    token: str
    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.token}:{self.row}:{self.column}"

    @classmethod
    def parse(cls, text: str) -> "Payload | None":
        found = _PATTERN.fullmatch(text)
        return cls(found[1], int(found[2]), int(found[3])) if found else None
