"""Stream Open Food Facts' bulk dump, or an export of a search on its site, into the store."""

import csv
import gzip
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TextIO

from data.errors import LarderError, LimitError
from data.products.barcodes import read_barcode
from data.products.fields import is_read, make_product
from data.products.product import Product
from data.products.store import ProductStore
from data.store.catalogue import Saved
from data.store.database import StorageError

# The write lock is held only while a batch is saved, and is free while the next is read.
BATCH_ROWS = 5000
LONGEST_LINE = 5_000_000
_GZIP_SIGNATURE = b"\x1f\x8b"
_UNREADABLE = (OSError, EOFError, zlib.error)


def is_product_dump(path: Path) -> bool:
    try:
        with _opened(path) as file:
            header = _header(file)
    except _UNREADABLE:
        return False
    return "code" in header and any(column.startswith("product_name") for column in header)


def import_products(home: Path, path: Path) -> Counter[Saved]:
    """Rows that are unchanged, or hold nothing usable, count as skipped."""
    counts: Counter[Saved] = Counter()
    try:
        with _opened(path) as file, closing(ProductStore(home)) as store:
            rows = _products(file)
            while batch := list(islice(rows, BATCH_ROWS)):
                products = list(filter(None, batch))
                counts += store.save(products)
                counts["skipped"] += len(batch) - len(products)
    except (*_UNREADABLE, csv.Error, LimitError, StorageError) as error:
        raise LarderError(
            f"{path}: stopped after {counts.total():,} rows, which are kept: {error}."
        ) from error
    return counts


def _opened(path: Path) -> TextIO:
    with path.open("rb") as file:
        is_compressed = file.read(2) == _GZIP_SIGNATURE
    # Only a line feed ends a row: a stray carriage return is part of a cell.
    if is_compressed:
        return gzip.open(path, "rt", encoding="utf-8-sig", errors="replace", newline="\n")
    return path.open(encoding="utf-8-sig", errors="replace", newline="\n")


def _header(file: TextIO) -> list[str]:
    return [column.strip('"\r\n').lower() for column in file.readline(LONGEST_LINE).split("\t")]


def _lines(file: TextIO) -> Iterator[str]:
    while line := file.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            raise LimitError(f"a line is past the limit of {LONGEST_LINE:,} characters")
        yield line


def _products(file: TextIO) -> Iterator[Product | None]:
    header = _header(file)
    code_place = header.index("code")
    places = {column: place for place, column in enumerate(header) if is_read(column)}
    # The site's export quotes its cells. The dump does not, so a lone quote there is only text.
    rows = (
        csv.reader(_lines(file), delimiter="\t")
        if "lc" in header
        else (line.rstrip("\r\n").split("\t") for line in _lines(file))
    )
    for cells in rows:
        if any(cells):
            # With a cell too many or too few, allergens would be read from the wrong column.
            barcode = read_barcode(cells[code_place]) if len(cells) == len(header) else None
            yield (
                make_product(barcode, {c: cells[at] for c, at in places.items()})
                if barcode
                else None
            )
