from contextlib import closing

import pytest

from bot.features.photos import LookUpBarcode
from tests.data.products.open_food_facts import serving
from tests.support.chat import Household

BARCODE = "3029330003533"
PASTA = {
    "product_name": "Penne <Rigate>",
    "brands": "Nonna, Nonna Foods",
    "quantity": "500g",
    "categories_tags": ["en:pastas"],
    "allergens_tags": ["en:gluten", "en:eggs"],
    "nutriscore_grade": "a",
    "ecoscore_grade": "unknown",
}


@pytest.fixture
def server():
    with serving() as server:
        server.products[BARCODE] = PASTA
        yield server


@pytest.fixture
def household(home, server):
    with closing(Household(home, products_url=server.url)) as household:
        yield household


@pytest.fixture
def scan(chat):
    return lambda barcode: chat.ask(LookUpBarcode(barcode))


def test_shows_the_product_and_adds_it_on_a_tap(chat, scan):
    assert scan(BARCODE).text.splitlines() == [
        "Penne <Rigate>",
        "Nonna · 500g",
        "Nutri-Score: A",
        "Environmental score (Eco-Score): not listed",
        "Allergens: gluten and egg",
        "Traces: not listed",
        "From Open Food Facts contributors (ODbL). Check the label.",
    ]
    assert chat.pantry == {}
    chat.tap("Add 500 g pasta")
    assert chat.pantry == {"pasta": "500 g"}


def test_a_conflict_with_the_diet_comes_first(chat, scan):
    chat.say("/diet no eggs")
    assert scan(BARCODE).text.startswith("⚠️ Contains egg")


def test_says_why_there_is_no_product(scan, server):
    assert "not a valid barcode" in scan("3029330003534")
    assert "nothing on 96385074" in scan("96385074")
    server.raw_answer = 503, ""
    assert "not answering" in scan(BARCODE)


def test_an_old_answer_is_marked_in_an_outage(household, scan, server):
    scan(BARCODE)
    household.now += 30 * 24 * 3600
    server.raw_answer = 503, ""
    assert "saved copy" in scan(BARCODE)
