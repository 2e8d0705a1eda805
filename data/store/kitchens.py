from dataclasses import replace

from pydantic import TypeAdapter
from sqlite_utils import Database

from data.kitchen import Change, Kitchen, PantryItem

_ITEM = TypeAdapter(PantryItem)
_KITCHEN = TypeAdapter(Kitchen)


class Kitchens:
    def __init__(self, database: Database) -> None:
        self._sql = database.conn.execute

    def create(self) -> int:
        kitchen_id: int = self._sql("INSERT INTO kitchens DEFAULT VALUES RETURNING id").fetchall()[
            0
        ][0]
        self._save_settings(Kitchen(kitchen_id))
        return kitchen_id

    def get(self, kitchen_id: int) -> Kitchen:
        (settings,) = self._sql(
            "SELECT settings FROM kitchens WHERE id = ?", (kitchen_id,)
        ).fetchone()
        rows = self._sql(
            "SELECT key, item FROM pantry WHERE kitchen_id = ? ORDER BY rowid", (kitchen_id,)
        )
        pantry = {key: _ITEM.validate_json(item) for key, item in rows}
        return replace(_KITCHEN.validate_json(settings), pantry=pantry)

    def apply(self, change: Change) -> None:
        before, after = change.before, change.after
        for key in before.pantry.keys() - after.pantry.keys():
            self._sql("DELETE FROM pantry WHERE kitchen_id = ? AND key = ?", (after.id, key))
        for key, item in after.pantry.items():
            self._sql(
                "INSERT INTO pantry VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET item = ?3",
                (after.id, key, _ITEM.dump_json(item, exclude_defaults=True).decode()),
            )
        if replace(before, pantry={}) != replace(after, pantry={}):
            self._save_settings(after)

    def _save_settings(self, kitchen: Kitchen) -> None:
        settings = _KITCHEN.dump_json(kitchen, exclude={"pantry"}).decode()
        self._sql("UPDATE kitchens SET settings = ? WHERE id = ?", (settings, kitchen.id))
