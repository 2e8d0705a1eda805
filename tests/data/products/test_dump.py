import gzip
from collections import Counter
from contextlib import closing

import pytest

from data.errors import LarderError
from data.products import dump
from data.products.dump import import_products, is_product_dump
from data.products.store import Answer, ProductStore

HEADER = "code\tproduct_name\tallergens\tenvironmental_score_grade\tcountries_tags\n"
ROWS = (
    '3029330003533\t"Best bread\ten:gluten, en:nuts\ta-plus\ten:ireland\n'
    "036000291452\tRaisins\t\tunknown\ten:france\n"
    "96385074\t\t\tunknown\ten:france\n"
    "123\tNo barcode\t\t\t\n"
    "5449000147417\tCut short\n"
)


def stored(home, barcode):
    with closing(ProductStore(home)) as store:
        return store.imported(barcode)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_keeps_usable_rows_and_counts_changes(tmp_path, pack):
    path = tmp_path / "products"
    path.write_bytes(pack((HEADER + ROWS).encode()))
    assert is_product_dump(path)
    assert import_products(tmp_path, path) == Counter(added=2, skipped=3)
    bread = stored(tmp_path, "3029330003533")
    assert (bread.allergens, bread.environmental_score) == (("gluten", "tree_nut"), "A+")
    assert bread.is_named_in_english
    assert not stored(tmp_path, "0036000291452").is_named_in_english
    assert import_products(tmp_path, path) == Counter(skipped=5)
    path.write_bytes(pack((HEADER + ROWS.replace("Raisins", "Prunes")).encode()))
    assert import_products(tmp_path, path) == Counter(updated=1, skipped=4)


@pytest.mark.parametrize("contents", [b"", b"title\tingredients\n", b"\x1f\x8bjunk", b"\xff\x00"])
def test_other_files_are_not_dumps(tmp_path, contents):
    (tmp_path / "file").write_bytes(contents)
    assert not any(map(is_product_dump, (tmp_path / "file", tmp_path, tmp_path / "missing")))


def test_a_cut_off_download_keeps_its_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(dump, "BATCH_ROWS", 100)
    path = tmp_path / "products.csv.gz"
    path.write_bytes(gzip.compress((HEADER + ROWS * 500).encode())[:-20])
    with pytest.raises(LarderError, match="which are kept"):
        import_products(tmp_path, path)
    assert stored(tmp_path, "0036000291452").name == "Raisins"


def test_the_bot_can_write_while_rows_are_being_read(tmp_path, monkeypatch):
    path = tmp_path / "products.csv"
    path.write_text(HEADER + ROWS)
    monkeypatch.setattr(dump, "BATCH_ROWS", 1)
    make_product = dump.make_product
    with closing(ProductStore(tmp_path)) as bots_store:

        def cache_meanwhile(barcode, fields):
            bots_store.keep_answer(barcode, Answer(None, 1.0))
            return make_product(barcode, fields)

        monkeypatch.setattr(dump, "make_product", cache_meanwhile)
        assert import_products(tmp_path, path)["added"] == 2
        assert bots_store.answer("96385074") == Answer(None, 1.0)


def test_the_real_layouts(tmp_path, shared):
    folder = shared / "foods/off-csv"
    assert is_product_dump(folder / "bulk-export-header-prefix-2026.tsv")
    counts = import_products(tmp_path, folder / "search-export-2024.tsv.gz")
    assert counts == Counter(added=708, updated=4, skipped=61)
    spread = stored(tmp_path, "3017620420702")
    assert (spread.name, spread.size, spread.nutri_score) == ("Nutella", "800 g", "E")
