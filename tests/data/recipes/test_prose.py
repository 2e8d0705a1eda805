import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.recipes.formats.prose import UNTITLED, recipe_from_text

INGREDIENTS = ("2 eggs", "100 g flour", "Brown sugar")
STEPS = ("Whisk everything together.", "Fry in a hot pan.")


@pytest.mark.parametrize(
    "layout",
    [
        "Pancakes\n{0}\n{1}\n{2}\n{3}\n{4}",
        "Pancakes\nPreparation: 5 min\n{0}\nEquipment: a pan\n{1}\n{2}\n{3}\n{4}",
        "Pancakes\n{0}\nDry ingredients:\n{1}\nMethod\n{3}\n{4}\n- {2}",
        "Pancakes\n\n{0}\n{1}\n{2}\n\n{3}\n\n{4}",
        "Pancakes\nServes 2\nIngredients:\n- {0}\n- {1}\n- {2}\nMethod:\n1. {3}\n2. {4}",
        "Recipe: Pancakes\nIngredients: {0}, {1}, {2}\nSteps: {3}\n{4}",
        "**Pancakes**\n🛒 INGREDIENTS (for 2)\n• {0}\n• {1}\n• {2}\n{3}\n{4}",
        "Pancakes\n{0}\n{1}\n{2}\nDirections\nStep 1: {3}\nStep 2: {4}\nNotes\nGood cold.",
        "Pancakes\nMy grandmother made these for us on every Sunday.\n{0}\n{1}\n{2}\n{3}\n{4}",
        "Pancakes\n{0}\n{1}\n{2}\n{3}\n{4}".replace("\n", "\r\n"),
    ],
)
def test_a_pasted_recipe(layout):
    recipe = recipe_from_text(layout.format(*INGREDIENTS, *STEPS))
    assert (recipe.title, recipe.ingredients, recipe.steps) == ("Pancakes", INGREDIENTS, STEPS)


def test_ingredients_on_one_line_without_a_heading():
    recipe = recipe_from_text("Pancakes\n2 eggs, 100 g flour, milk\nWhisk and fry in a pan.")
    assert recipe.ingredients == ("2 eggs", "100 g flour", "milk")


def test_a_note_between_two_lists_hides_neither():
    text = "# Pie\n## Ingredients\n- flour\n### Note\nCold.\n### Top\n- pecans\n## Method\nBake."
    assert recipe_from_text(text).ingredients == ("flour", "Top:", "pecans")


def test_a_first_food_is_not_taken_for_the_title():
    recipe = recipe_from_text("Peanuts\nHoney\nSalt\nMix and roast for 10 minutes.")
    assert (recipe.title, recipe.ingredients) == (UNTITLED, ("Peanuts", "Honey", "Salt"))


def test_a_long_ingredient_line_does_not_end_the_list():
    long_line = "Peanut oil or any other kind that you have at home for the pan."
    recipe = recipe_from_text(f"Rice\n\n1 cup rice\n1 egg\n{long_line}\nSesame\nFry it all.")
    assert recipe.ingredients == ("1 cup rice", "1 egg", long_line, "Sesame")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "rice, eggs, milk",
        "Shopping\n2 eggs\n100 g flour\nmilk",
        "Fridge:\n- roast beef\n- stir fry vegetables\n- spread\nCupboard:\n- brown rice",
        "Ingredients:\n2 eggs\nmilk",
        "eggs\nmilk\nrice\nAdd these to the pantry please.",
        "eggs\nmilk\nrice\nCook something with these for me.",
        "eggs\nmilk\nrice\nWhat can I bake with all of these things tonight?",
        "eggs\nmilk\nrice\nroast chicken from the weekend\nmix for pancakes",
        "eggs\nmilk\nrice\nRoast beef.\nToast.",
        "I went to the shop today and I picked up a few things.\n2 eggs\n1 l milk",
    ],
)
def test_a_list_of_foods_is_not_a_recipe(text):
    assert recipe_from_text(text) is None


_FOODS = ["2 eggs", "Roast peanuts", "salt", "Butter, for the tin", "Mix of nuts", "Time for tea"]


@given(st.lists(st.sampled_from(_FOODS), min_size=1), st.sampled_from(["", "- ", "1. "]))
def test_every_line_under_the_heading_is_an_ingredient(foods, bullet):
    listed = "".join(f"{bullet}{food}\n" for food in foods)
    recipe = recipe_from_text(f"Dish\nIngredients\n{listed}Method\nBake.")
    assert list(recipe.ingredients) == foods
