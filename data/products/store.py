"""Products have a file of their own, so that importing millions holds up nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlite_utils import Database, Migrations

from data.products.product import Product
from data.store.catalogue import Saved
from data.store.database import open_database, transaction

_schema = Migrations("products")


@_schema()
def create_products(database: Database) -> None:
    database.execute("CREATE TABLE answers (barcode TEXT PRIMARY KEY, asked_at REAL, body BLOB)")
    # As a number, a barcode is the row id and needs no index.
    database.execute("CREATE TABLE dump (barcode INTEGER PRIMARY KEY, body BLOB NOT NULL)")


@dataclass(frozen=True, slots=True)
class Answer:
    product: Product | None  # None for "not found"
    asked_at: float


class ProductStore:
    def __init__(self, home: Path) -> None:
        self._database = open_database(home / "products.db", _schema)
        self._connection = self._database.conn
        # All of it can be fetched again, so a commit need not wait for the disk.
        self._connection.execute("PRAGMA synchronous = NORMAL")

    def close(self) -> None:
        self._database.close()

    def answer(self, barcode: str) -> Answer | None:
        row = self._connection.execute(
            "SELECT body, asked_at FROM answers WHERE barcode = ?", (barcode,)
        ).fetchone()
        return Answer(row[0] and Product.from_json(row[0]), row[1]) if row else None

    def keep_answer(self, barcode: str, answer: Answer) -> None:
        self._connection.execute(
            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)",
            (barcode, answer.asked_at, answer.product and answer.product.to_json()),
        )

    def imported(self, barcode: str) -> Product | None:
        row = self._connection.execute(
            "SELECT body FROM dump WHERE barcode = ?", (int(barcode),)
        ).fetchone()
        return Product.from_json(row[0]) if row else None

    def save(self, products: Sequence[Product]) -> Counter[Saved]:
        rows = [(int(product.barcode), product.to_json()) for product in products]
        for_each = self._connection.executemany
        with transaction(self._database):
            added = for_each("INSERT OR IGNORE INTO dump VALUES (?, ?)", rows).rowcount
            updated = for_each(
                "UPDATE dump SET body = ?2 WHERE barcode = ?1 AND body != ?2", rows
            ).rowcount
        return Counter({"added": added, "updated": updated, "skipped": len(rows) - added - updated})
