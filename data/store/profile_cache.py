from collections.abc import Iterable, Iterator
from pathlib import Path

from sqlite_utils import Database, Migrations

from data.store.database import open_database, transaction

_schema = Migrations("profiles")


@_schema()
def create_profiles(database: Database) -> None:
    database.execute("CREATE TABLE profiles (id TEXT UNIQUE, revision INTEGER, profile BLOB)")


class ProfileCache:
    """What was worked out from each catalogue recipe, so that an import reads only its own."""

    def __init__(self, path: Path) -> None:
        self.database = open_database(path, _schema)
        # It is checked when opened and rebuilt if damaged, so it need not wait for the disk.
        self.database.execute("PRAGMA synchronous = OFF")
        self.database.execute("PRAGMA cache_size = -20000")

    def revisions(self) -> dict[str, int]:
        """The revision of its recipe that each profile was made from."""
        return dict(self.database.execute("SELECT id, revision FROM profiles"))

    def profiles(self) -> Iterator[bytes]:
        return (profile for (profile,) in self.database.execute("SELECT profile FROM profiles"))

    def save(self, rows: Iterable[tuple[str, int, bytes]]) -> None:
        with transaction(self.database):
            self.database.conn.executemany("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?)", rows)
