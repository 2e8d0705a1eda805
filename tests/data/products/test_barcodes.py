import pytest
import zxingcpp
from PIL import Image

from data.products.barcodes import barcodes_in, forms_of, looks_like_barcode, read_barcode


def printed(text, symbology):
    symbol = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, symbology))
    return Image.fromarray(symbol.to_image(scale=3))


@pytest.mark.parametrize(
    ("typed", "barcode"),
    [
        ("3 029330 003533", "3029330003533"),
        ("0-36000-29145-2", "0036000291452"),
        ("03029330003533", "3029330003533"),
        ("0000096385074", "96385074"),
        ("04252614", "04252614"),
        ("3029330003534", None),
        ("00000000", None),
        ("12345", None),
        ("٩٦٣٨٥٠٧٤", None),
    ],
)
def test_reads_digits(typed, barcode):
    assert read_barcode(typed) == barcode


def test_a_mistyped_barcode_still_looks_like_one():
    assert looks_like_barcode("3029330003534")
    assert not looks_like_barcode("500")


@pytest.mark.parametrize("pattern", range(10))
def test_upc_e_expands_as_the_scanner_expands_it(pattern):
    [full] = barcodes_in(printed(f"012345{pattern}", "UPCE"))
    short = f"012345{pattern}{full[-1]}"
    assert forms_of(short) == [short, full]
    assert forms_of(full) == [full, short]


def test_finds_each_product_in_a_photo_and_nothing_else():
    photo = Image.new("RGB", (900, 700), "tan")
    assert barcodes_in(photo) == []
    photo.paste(printed("3029330003533", "EAN13"), (20, 20))
    photo.paste(printed("036000291452", "UPCA").rotate(90, expand=True), (600, 300))
    photo.paste(printed("96385074", "QRCode"), (50, 450))
    assert sorted(barcodes_in(photo)) == ["0036000291452", "3029330003533"]
