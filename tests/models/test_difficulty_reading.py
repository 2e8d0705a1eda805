import pytest

from models.difficulty.equipment import EQUIPMENT, equipment_bits, oven_celsius
from models.difficulty.method import TECHNIQUES, Method, techniques_in
from models.difficulty.phrases import Text
from tests.support.recipes import recipe


def techniques(title, ingredients, step):
    method = Method.of(recipe(title, *ingredients.split(", "), steps=[step]))
    return [technique.name for technique in techniques_in(method.techniques)]


def names_of(bits):
    return {name for name, bit in EQUIPMENT.items() if bits & bit}


@pytest.mark.parametrize(
    ("title", "ingredients", "step", "expected"),
    [
        ("Cheese SOUFFLÉS", "eggs", "Bake.", ["raises a soufflé", "whisks egg whites"]),
        ("Chips", "potatoes", "Deep-fried twice, they are best.", ["deep-fries"]),
        ("Chips", "potatoes, oil for deep-frying", "Cook.", ["deep-fries"]),
        ("Trifle", "milk, egg yolks", "Make the custard.", ["makes a custard"]),
        ("Trifle", "cream, 500 g custard", "Pour on the custard.", []),
        ("Soup", "leeks", "Serve piping hot in an oven proof bowl.", []),
        ("Potsticker dip", "soy sauce", "Stir.", []),
        ("Maque choux", "sweetcorn", "Stir.", []),
        ("Croissants with ham", "4 croissants, ham", "Warm.", []),
        ("Carbonara", "pasta, bacon", "Fry until amber.", []),
    ],
)
def test_techniques_are_found_and_look_alikes_are_not(title, ingredients, step, expected):
    assert techniques(title, ingredients, step) == expected


def test_techniques_fit_the_shelf_and_come_most_skilled_first():
    skills = [technique.skill for technique in TECHNIQUES]
    assert len(skills) <= 64
    assert skills == sorted(skills, reverse=True)


def test_a_technique_can_follow_no_need_to():
    infinitives = {technique.infinitive for technique in TECHNIQUES}
    assert {"deep-fry", "make a custard", "truss a joint", "poach eggs"} <= infinitives


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Oven", "stand mixer"], {"oven", "mixer"}),
        (["wok", "rolling pin"], {"hob"}),
        (["Dutch oven", "pastry blender"], set()),
        (["microwave oven"], {"microwave"}),
        (["air fryer"], set()),
        *(([name], {name}) for name in EQUIPMENT),
    ],
)
def test_equipment_names_become_bits(names, expected):
    assert names_of(equipment_bits(names)) == expected


@pytest.mark.parametrize(
    ("step", "celsius"),
    [
        ("Heat oven to 200C/180C fan/gas 6.", 200),
        ("Heat the oven to 160 °C.", 160),
        ("Preheat oven to 350 degrees F (175 degrees C).", 180),
        ("Bake at 425° for 20 minutes.", 220),
        ("Preheat oven to 250°F.", 120),
        ("Bake with 200 g sugar until done.", 180),
    ],
)
def test_oven_heat_is_read_in_either_scale(step, celsius):
    assert oven_celsius(Text.of(step)) == celsius
