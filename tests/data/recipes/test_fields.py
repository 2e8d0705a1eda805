import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.recipes.cells import BadRecipeError
from data.recipes.fields import make_recipe, read_minutes, read_servings


@pytest.mark.parametrize(
    ("written", "minutes"),
    [
        (45, 45),
        ("45.0", 45),
        ("1,200", 1200),
        ("1.200", 1200),
        ("1:15", 75),
        ("PT1H15M", 75),
        ("P1DT2H", 1560),
        ("1 &frac12; hours", 90),
        ("1,5 h", 90),
        ("10-15 Minutes", 10),
        ("Prep: 5 minutes<br/>Cooking: 10 minutes", 15),
        ("Prep 5 min, cook 10 min, total 20 min", 20),
        ("overnight", None),
        ("NaN", None),
        (2**31, None),
    ],
)
def test_minutes(written, minutes):
    assert read_minutes(written) == minutes


@pytest.mark.parametrize(
    ("written", "servings"),
    [
        (4.0, 4),
        ("Serves 4-6", 4),
        ("1 loaf (serves 8)", 8),
        ("2 dozen", 24),
        ("1 loaf", None),
        ("2 cups", None),
        ("1,000", None),
        (0, None),
    ],
)
def test_servings(written, servings):
    assert read_servings(written) == servings


@pytest.mark.parametrize(
    "written",
    [
        ["2 eggs", "1.5 cups milk"],
        ["2 eggs\n1.5 cups milk"],
        ["<li>2 eggs</li><li>1.5 cups <b>milk</b></li>"],
        ["2 eggs", "", "1.5 cups\n    milk\x00"],
        "- 2 eggs\r\n- 1.5 cups milk",
        "2 eggs<br>1.5 cups milk",
        "2 eggs; 1.5 cups milk",
        "2 eggs, 1.5 cups milk",
        "['2 eggs', \"1.5 cups milk\"]",
        [{"quantity": 2, "name": "eggs"}, {"amount": 1.5, "unit": "cups", "item": "milk"}],
        [{"items": ["2 eggs"]}, {"items": [{"text": "1.5 cups milk"}]}],
        {"eggs": 2, "milk": "1.5 cups"},
    ],
)
def test_ingredient_lines_are_neither_lost_nor_merged(written):
    recipe = make_recipe({"Name": "Custard", "Ingredients": written})
    assert recipe.ingredients == ("2 eggs", "1.5 cups milk")


def test_commas_in_numbers_and_brackets_do_not_split():
    recipe = make_recipe({"title": "Soup", "ingredients": "1,5 l stock, nuts (pecan, walnut)"})
    assert recipe.ingredients == ("1,5 l stock", "nuts (pecan, walnut)")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"ingredients": ["egg"]}, "no title"),
        ({"title": "Air", "ingredients": [" "]}, "“Air” has no ingredients"),
        ({"title": "Cut", "ingredients": "['egg', 'pean"}, "cut short"),
        ({"title": "Feast", "ingredients": ["egg"] * 151}, "limit of 150"),
    ],
)
def test_a_bad_record_names_its_cause(record, cause):
    with pytest.raises(BadRecipeError, match=cause):
        make_recipe(record)


def test_an_address_is_kept_as_written():
    url = "https://example.org/?a=1&copy=2&amp;b"
    assert make_recipe({"title": "Egg", "ingredients": ["egg"], "url": url}).url == url


_WORDS = st.text(max_size=30).map(lambda text: f"egg {text}")
_OPTIONAL = ("steps", "tags", "servings", "minutes", "course", "url", "rating", "dish", "source")


@settings(max_examples=60)
@given(
    st.fixed_dictionaries(
        {"title": _WORDS, "ingredients": st.lists(_WORDS, min_size=1, max_size=4)},
        optional=dict.fromkeys(_OPTIONAL, _WORDS | st.integers() | st.floats()),
    )
)
def test_an_exported_recipe_reads_back_the_same(record):
    recipe = make_recipe(record)
    assert make_recipe(json.loads(recipe.to_json())) == recipe
