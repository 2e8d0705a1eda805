"""Each folder of homes/ holds the databases that one storage format wrote, as SQL. Never edit one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.chat import Chat, Household

HOMES = sorted(Path(__file__).with_name("homes").iterdir())
KEPT = {
    "/expiring": "Friday 26 March",
    "/staples": "plain flour",
    "/diet": "vegetarian, no peanut, no mushrooms",
    "/list": "lemons",
    "/favourites": "Radish toast",
    "/recipe radish toast": "Your note: less butter",
    "/history": "Jollof rice",
    "/week show": "Wed · Sweetcorn fritters",
    "/weekly": "every Sunday at 18:00, Africa/Lagos",
    "/recipe gran's oat cakes": "Mix, roll and bake",
    "/settings": "Servings: 2",
}


@pytest.mark.parametrize("released", HOMES, ids=lambda folder: f"format {folder.name}")
def test_a_released_home_opens_whole(released, home):
    for dump in released.glob("*.sql"):
        with closing(sqlite3.connect(home / f"{dump.stem}.db")) as database:
            database.executescript(dump.read_text(encoding="utf-8"))
    with closing(Household(home)) as household:
        owner, other = Chat(household, 1), Chat(household, 2)
        owner.say("/undo")  # of the carrots
        assert owner.pantry == {
            "egg": "6",
            "chickpea": "2 × 400 g tins",
            "rice": "",
            "milk": "",
            "?zorblax": "",
        }
        assert list(other.pantry.values()) == ["500 g"]
        household.set_clock("2027-03-24T09:00:00+00:00")
        for message, expected in KEPT.items():
            assert expected in owner.say(message), message
