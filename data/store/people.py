"""Who may use the bot, and the invitations that let them in."""

import hashlib

from sqlite_utils import Database

from data.kitchen import Person, Role
from data.store.kitchens import Kitchens

_COLUMNS = "id, name, role, kitchen_id"


def _hashed(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


class People:
    def __init__(self, database: Database, kitchens: Kitchens) -> None:
        self._sql = database.conn.execute
        self._kitchens = kitchens

    def get(self, person_id: int) -> Person | None:
        row = self._sql(f"SELECT {_COLUMNS} FROM people WHERE id = ?", (person_id,)).fetchone()
        return Person(*row) if row else None

    def with_role(self, *roles: Role) -> list[Person]:
        marks = ", ".join("?" * len(roles))
        rows = self._sql(
            f"SELECT {_COLUMNS} FROM people WHERE role IN ({marks}) ORDER BY name", roles
        )
        return [Person(*row) for row in rows]

    def admit(self, person_id: int, name: str, role: Role) -> Person:
        """Someone who comes back finds their kitchen as they left it."""
        known = self.get(person_id)
        kitchen_id = known.kitchen_id if known else self._kitchens.create()
        self._sql(
            f"INSERT INTO people ({_COLUMNS}) VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET name = ?2, role = ?3",
            (person_id, name, role, kitchen_id),
        )
        return Person(person_id, name, role, kitchen_id)

    def set_role(self, person_id: int, role: Role) -> None:
        self._sql("UPDATE people SET role = ? WHERE id = ?", (role, person_id))

    def invite(self, code: str, role: Role, expires_at: float) -> None:
        self._sql("INSERT INTO invitations VALUES (?, ?, ?)", (_hashed(code), role, expires_at))

    def invited_role(self, code: str, now: float) -> Role | None:
        query = "SELECT role FROM invitations WHERE code_hash = ? AND expires_at > ?"
        row = self._sql(query, (_hashed(code), now)).fetchone()
        return row[0] if row else None

    def spend_invitation(self, code: str) -> None:
        self._sql("DELETE FROM invitations WHERE code_hash = ?", (_hashed(code),))

    def cancel_invitations(self, role: Role) -> None:
        self._sql("DELETE FROM invitations WHERE role = ?", (role,))
