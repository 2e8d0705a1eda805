import pytest

from bot.language.diets import read_diet


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("vegan, no peanuts", {"vegan", "peanut"}),
        ("Vegitarian and gluten-free", {"vegetarian", "gluten"}),
        ("pescatarian tree nuts sesame", {"pescatarian", "tree_nut", "sesame"}),
        ("nut allergy", {"peanut", "tree_nut"}),
        ("allergic to prawns", {"prawn", "crustacean"}),
        ("no pork no alcohol", {"no pork", "no alcohol"}),
        ("tree_nut, coeliac, dairy free", {"tree_nut", "gluten", "milk"}),
        ("no mushrooms or coconut milk", {"mushroom", "coconut_milk"}),
        ("no custard", {"custard"}),
    ],
)
def test_diets_as_people_type_them(text, rules):
    diet, unknown = read_diet(text)
    assert (diet.styles | diet.allergens | diet.avoided, unknown) == (rules, ())


def test_what_is_not_understood_is_not_saved_in_silence(chat):
    assert "“keto”" in chat.say("/diet keto, no eggs") and "not saved" in chat.last
    assert chat.kitchen.diet.allergens == {"egg"} and not chat.kitchen.diet.avoided


def test_buttons_toggle_and_allergies_need_a_tap_to_clear(chat):
    chat.say("/diet")
    assert "check the labels" in chat.tap("Peanut")
    chat.tap("Vegan")
    chat.tap("✓ Vegan")
    chat.say("/diet clear")
    assert chat.kitchen.diet.allergens == {"peanut"} and not chat.kitchen.diet.styles
    chat.tap("Yes, drop them")
    assert not chat.kitchen.diet


def test_a_recipe_opened_by_name_warns_first_and_nothing_is_called_safe(chat):
    chat.say("/diet peanut")
    assert chat.say("/recipe suya").text.startswith("⚠️ Contains peanut")
    assert chat.say("/carbon suya").text.startswith("⚠️ Contains peanut")
    card = chat.say("/recipe boli").text + chat.say("/recipe omelette").text
    assert "safe" not in card.lower() and "-free" not in card
