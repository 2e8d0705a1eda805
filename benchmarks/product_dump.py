"""Time the import of a synthetic dump with the real columns: HEADER_FILE ROWS."""

import gzip
import random
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from data.products.barcodes import read_barcode
from data.products.dump import import_products

_CELLS = {
    "product_name": "Wholemeal sliced bread",
    "brands": "Baker & Daughter",
    "quantity": "730 g",
    "categories_tags": "en:plant-based-foods,en:cereals-and-potatoes,en:breads,en:sliced-breads",
    "countries_tags": "en:france",
    "allergens": "en:gluten",
    "traces_tags": "en:eggs,en:milk",
    "nutriscore_grade": "b",
    "environmental_score_grade": "a",
}


def write_dump(path: Path, header: list[str], rows: int) -> None:
    """Barcodes come in random order, which is the slowest for the store."""
    rest = "\t".join(_CELLS.get(column, "unread cell text") for column in header[1:])
    numbers = random.Random(0)
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as file:
        file.write("\t".join(header) + "\n")
        for _ in range(rows):
            stem = numbers.randrange(10**11, 10**12)
            barcode = next(filter(None, (read_barcode(f"{stem}{check}") for check in range(10))))
            file.write(f"{barcode}\t{rest}\n")


def main() -> None:
    header, rows = Path(sys.argv[1]).read_text(encoding="utf-8").split(), int(sys.argv[2])
    with TemporaryDirectory() as folder:
        path = Path(folder, "products.csv.gz")
        write_dump(path, header, rows)
        started, cpu_started = time.perf_counter(), time.process_time()
        counts = import_products(Path(folder), path)
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
        stored_mb = Path(folder, "products.db").stat().st_size / 1e6
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(dict(counts))
    print(f"{rows / seconds:,.0f} rows a second, {rows / cpu_seconds:,.0f} a CPU second")
    print(f"peak memory {peak_mb:.0f} MB, products.db {stored_mb:.0f} MB")


if __name__ == "__main__":
    main()
