"""The one swap that cuts a dish's carbon most."""

from typing import NamedTuple

from data.foods.food import Food
from data.foods.food_table import food_table
from engine.catalogue.reading.footprint import Footprint
from engine.diet.gate import Gate

# What can take a food's place weight for weight, and leave a dish worth eating. Model-labelled.
# A food without an entry uses that of its nearest ancestor.
_SWAPS = {
    "mince": ("turkey_mince", "cooked_lentil"),
    "beef": ("chicken", "tofu"),
    "lamb": ("chicken", "chickpea"),
    "goat": ("chicken", "chickpea"),
    "veal": ("chicken", "turkey"),
    "pork": ("chicken", "tofu"),
    "meat": ("chicken", "tofu"),
    "whole_chicken": (),
    "chicken": ("tofu", "chickpea"),
    "sausage": ("vegetarian_sausage",),
    "bacon": ("mushroom",),
    "prawn": ("chicken", "tofu"),
    "fish": ("mackerel",),
    "paneer": ("tofu",),
    "butter": ("margarine",),
    "ghee": ("oil",),
    "cream": ("oat_cream", "yogurt"),
    "milk": ("oat_milk", "soya_milk"),
}
_LEAST_SAVING_KG = 0.05
_LEAST_SAVED_SHARE = 0.1


class Swap(NamedTuple):
    food: Food
    replacement: Food
    kg_co2e_saved_per_serving: float


def best_swap(footprint: Footprint, gate: Gate) -> Swap | None:
    foods = food_table()
    swaps = []
    for food, grams, kg_co2e, _ in footprint.portions:
        listed = next((_SWAPS[key] for key in foods.lineage(food.id) if key in _SWAPS), ())
        for replacement in (foods[key] for key in listed if gate.allows_food(key)):
            if replacement.kg_co2e_per_kg is not None:
                saved = kg_co2e - grams * replacement.kg_co2e_per_kg / 1000
                swaps.append(Swap(food, replacement, saved / footprint.servings))
    least = max(_LEAST_SAVING_KG, _LEAST_SAVED_SHARE * footprint.counted_kg_co2e_per_serving)
    worthwhile = [swap for swap in swaps if swap.kg_co2e_saved_per_serving >= least]
    return max(worthwhile, key=lambda swap: swap.kg_co2e_saved_per_serving, default=None)
