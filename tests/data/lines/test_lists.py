"""Lists as people type them."""

import pytest

from data.errors import LimitError
from data.lines.lists import is_plain_list, read_list
from data.lines.splitting import MAX_ITEMS


def summary(entries):
    return ", ".join(f"{entry.ingredient.amount or ''} {entry.key}".strip() for entry in entries)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("1,5 kg yam, 2 onions", "1.5 kg yam, 2 onion"),
        ("eggs 6,2 onions", "6 egg, 2 onion"),
        ("0.5 kg okra\n2 limes", "500 g okra, 2 lime"),
        ("For the glaze:\n\n2 tbsp honey", "2 tbsp honey"),
        (
            "rice, 6 eggs, onoins, tomatos, garlic ginger, milk, 1kg chiken thighs",
            "rice, 6 egg, onion, tomato, garlic, ginger, milk, 1 kg chicken_thigh",
        ),
        (
            "Cupboard:\n- 2 x 400g tins chickpeas\n- coconut milk\n- atta\n- besan\n- veg oil",
            "2 × 400 g tins chickpea, coconut_milk, atta, gram_flour, oil",
        ),
        (
            "haldi jeera dhania powder hing garam masala",
            "turmeric, cumin, ground_coriander, asafoetida, garam_masala",
        ),
        (
            "from the african shop: egusi, ata rodo, tatashe, crayfish, 3 plantain, maggi",
            "egusi, scotch_bonnet, red_pepper, ground_crayfish, 3 plantain, stock_cube",
        ),
        ("🥕🥔🍋 and 🧈", "carrot, potato, lemon, butter"),
        ("🥬 spinach, 🥚x6", "spinach, 6 egg"),
        (
            "big shop!!\n✅ aubergine x2\n✅ double cream 0,3l\n✅ bhindi 1/2 kg\n✅ bin bags",
            "2 aubergine, 300 ml double_cream, 500 g okra, bin_bag",
        ),
        ("eggplant and a dozen eggs", "aubergine, 12 egg"),
        ("uziza and ogiri", "uziza, ogiri"),
        ("oat milk", "oat_milk"),
        ("Fridge\nmilk\nFreezer\npeas", "milk, pea"),
        ("milk, eggs, freezer: peas", "milk, egg, pea"),
        ("fridge: milk freezer: peas", "milk, pea"),
        ("from the fish shop: cod", "cod"),
        ("eggs: 6, milk: 2l", "6 egg, 2 l milk"),
        ("eggs: 6 milk: 2l", "6 egg, 2 l milk"),
        ("1. eggs 2. milk 3. rice", "egg, milk, rice"),
        ("eggs milk bread", "egg, milk, bread"),
        ("eggs - milk - bread", "egg, milk, bread"),
        ("ham. jam\ttea", "ham, jam, tea"),
        ("2 eggs 3 onions 1kg rice", "2 egg, 3 onion, 1 kg rice"),
        ("eggs 6 onions 3 rice 1kg", "6 egg, 3 onion, 1 kg rice"),
        ("eggs (6) milk (2l)", "6 egg, 2 l milk"),
        ("a tin of tuna a bag of rice", "1 tin tuna, 1 bag rice"),
        ("2 tins each of tomatoes and chickpeas", "2 tins tinned_tomato, 2 tins chickpea"),
        ("rice, 2 kg, onions, chopped", "2 kg rice, onion"),
        ("onions, red, milk, whole, 2l", "red_onion, 2 l whole_milk"),
        ("2 red and 3 green peppers", "2 red_pepper, 3 green_pepper"),
        ("2 chicken breasts and 4 thighs", "2 chicken_breast, 4 chicken_thigh"),
        ("herbs (basil, mint)", "basil, mint"),
        ("boneless and skinless chicken thighs", "chicken_thigh"),
        ("half and half, sweet and sour sauce", "half_and_half, sweet_and_sour_sauce"),
        ("milk, zorblax, eggs", "milk, ?zorblax, egg"),
        ("cherry yogurt", "?cherry yogurt"),
    ],
)
def test_items(reader, text, items):
    entries = read_list(reader, text)
    assert summary(entries) == items
    assert is_plain_list(text, entries)


def test_names_are_the_cooks_own_with_slips_repaired(reader):
    entries = read_list(reader, "2 ata rodo, onoins, tomatos, 🧈, 🥚 eggs, cherry yogurt")
    names = ["ata rodo", "onions", "tomatoes", "butter", "eggs", "cherry yogurt"]
    assert [entry.name for entry in entries] == names
    assert [typed for entry in entries for typed, _ in entry.repairs] == ["onoins", "tomatos"]


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("pepper", ("black pepper", "sweet pepper", "chilli")),
        ("butter or oil", ("butter", "oil")),
        ("chicken rice", ("chicken, rice",)),
        ("eggs with milk", ("eggs, milk",)),
        ("leak", ("leek",)),
    ],
)
def test_doubts_become_questions(reader, text, guesses):
    (entry,) = read_list(reader, text)
    assert entry.guesses == guesses


@pytest.mark.parametrize(
    "text",
    [
        "out of milk",
        "do i have eggs",
        "eggs?",
        "need: milk, eggs",
        "got: milk need: eggs",
        "shopping list\nmilk\neggs",
        "didnt get any prawns",
        "👍",
    ],
)
def test_sentences_are_not_lists(reader, text):
    assert not is_plain_list(text, read_list(reader, text))


def test_limits(reader):
    assert len(read_list(reader, "egg," * MAX_ITEMS)) == MAX_ITEMS
    with pytest.raises(LimitError, match="shorter list"):
        read_list(reader, "egg," * (MAX_ITEMS + 1))
    with pytest.raises(LimitError, match="too long"):
        read_list(reader, "egg rice " * 100)
