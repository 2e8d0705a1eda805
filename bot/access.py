"""Who gets in."""

import re
import secrets
from dataclasses import dataclass, field

from data.kitchen import Person, Role
from data.store.people import People

INVITATION_DAYS = 7
_START_WITH_CODE = re.compile(r"/start(?:@\w+)?\s+([\w-]{1,64})\s*", re.ASCII)


@dataclass(frozen=True)
class Invitation:
    role: Role
    code: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    def save(self, people: People, now: float) -> None:
        people.invite(self.code, self.role, now + INVITATION_DAYS * 24 * 3600)

    def link(self, bot_username: str) -> str:
        return f"https://t.me/{bot_username}?start={self.code}"


def is_admitted(person: Person | None, *, is_open: bool) -> bool:
    if person is None or person.role == "removed":
        return False
    return is_open or person.role != "guest"


def admit(
    people: People, person_id: int, name: str, text: str, now: float, *, is_open: bool
) -> Person | None:
    """The person behind a message, let in if they may be. Writes nothing for a stranger."""
    person = people.get(person_id)
    start = _START_WITH_CODE.fullmatch(text)
    role = people.invited_role(start[1], now) if start else None
    # An owner who taps a link before passing it on must not use it up.
    if start and role and (role == "owner" or not is_admitted(person, is_open=False)):
        people.spend_invitation(start[1])
        if role == "owner":
            people.cancel_invitations("owner")
        return people.admit(person_id, name, role)
    if person is None and is_open:
        return people.admit(person_id, name, "guest")
    return person if is_admitted(person, is_open=is_open) else None
