import pytest

from data.recipes.recipe import Recipe
from engine.catalogue.reading.reading import read_recipe

MEAT = ("600 g chicken", "1 onion", "2 tbsp oil")
TOMATO = ("400 g tinned tomatoes", "2 garlic cloves", "2 tbsp oil")
SWEET = ("200 g flour", "200 g sugar", "200 g butter", "3 eggs")
SPIRITS = ("60 ml gin", "20 ml lime juice", "10 ml sugar syrup")
DRESSING = ("100 ml oil", "30 ml vinegar", "1 tsp mustard", "1 garlic clove")


def course(title, lines, **fields):
    return read_recipe(Recipe("id", title, lines, **fields)).course


@pytest.mark.parametrize(
    ("title", "lines", "expected"),
    [
        ("Pizza Sauce II", TOMATO, "sauce"),
        ("Pasta Sauce Supreme", TOMATO, "sauce"),
        ("Spaghetti Sauce with Chicken", MEAT, "sauce"),
        ("Liver Sauce", (*MEAT, "300 g breadcrumbs"), "sauce"),
        ("Marinade for Chicken", DRESSING, "sauce"),
        ("Grandma's Secret (Tomato Sauce)", TOMATO, "sauce"),
        ("Just the Thing for Salad", DRESSING, "sauce"),
        ("Italian Salad Topper", DRESSING, "sauce"),
        ("Chicken Broth", (*MEAT, "2 l water"), "sauce"),
        ("Chicken Noodle Broth", (*MEAT, "200 g noodles"), "soup"),
        ("Hummus III", ("400 g chickpeas", "2 tbsp tahini"), "snack"),
        ("Queso (Cheese) Dip", ("300 g cheddar", "1 onion"), "snack"),
        ("The Last Word", SPIRITS, "drink"),
        ("Mustard Chicken", MEAT, "main"),
        ("Chicken and Gravy", MEAT, "main"),
        ("Chicken with Garlic Sauce", MEAT, "main"),
        ("Chicken in Cider", (*MEAT, "300 ml cider"), "main"),
        ("Chicken Salad", MEAT, "main"),
        ("Chicken Cakes", MEAT, "main"),
        ("Prawn Cocktail", ("300 g prawns", "1 lettuce"), "main"),
        ("Mustard Greens", ("500 g mustard greens", "1 onion"), "side"),
        ("Dessert Pizza", SWEET, "dessert"),
        ("Chilli Brownies", (*SWEET, "1 chilli"), "dessert"),
        ("Fruit Salad", ("2 apples", "2 bananas", "200 g grapes"), "dessert"),
        ("Coconut Ice Cream", ("400 ml cream", "400 ml cream of coconut"), "dessert"),
        ("", (), "side"),
    ],
)
def test_by_title_and_makeup(title, lines, expected):
    assert course(title, lines) == expected


def test_the_authors_label_wins():
    assert course("Chicken Curry", MEAT, course="Appetizers") == "starter"


def test_a_tag_counts_only_where_it_is_plausible():
    assert course("Mum's Special", MEAT, tags=("soup",)) == "soup"
    assert course("Mum's Special", DRESSING, tags=("main",)) == "sauce"
    assert course("Mum's Special", SPIRITS, tags=("main",)) == "drink"
