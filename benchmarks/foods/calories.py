"""Calories and servings against BBC Good Food's published figures."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean, median
from typing import Any

from data.recipes.recipe import Recipe
from engine.reading.footprint import estimate_servings, served_grams
from engine.reading.reading import Reading, read_recipe


def read_row(row: dict[str, Any]) -> Reading:
    servings = row["serves"] if isinstance(row["serves"], int) and row["serves"] > 0 else None
    lines, steps = tuple(row["ingredients"]), tuple(row["steps"])
    return read_recipe(Recipe(row["url"], row["name"], lines, steps, servings))


def report(rows: Sequence[dict[str, Any]]) -> None:
    """Every recipe with a figure counts, even where Larder would call its own incomplete."""
    recipes = {row["url"]: row for row in sorted(rows, key=lambda row: bool(row["nutrients"]))}
    ratios, complete, errors = [], [], []
    grams_by_course = defaultdict(list)
    for row in recipes.values():
        reading = read_row(row)
        footprint = reading.footprint
        if kcal := float(row["nutrients"].get("kcal") or 0):
            ratios.append(footprint.nutrients_per_serving.kcal / kcal)
            complete.append(footprint.is_complete)
        if servings := reading.recipe.servings:
            errors.append(abs(estimate_servings(footprint.portions, reading.course) / servings - 1))
            grams_by_course[reading.course].append(
                served_grams(footprint.portions, reading.course) / servings
            )
    print(
        f"  calories within 20%       {mean(abs(r - 1) <= 0.2 for r in ratios):.1%} of {len(ratios)}"
    )
    print(f"  median ratio              {median(ratios):.2f}; {mean(complete):.0%} called complete")
    print(f"  servings, median error    {median(errors):.0%} over {len(errors)} recipes")
    print(
        f"  servings within 25% / 50% {mean(e <= 0.25 for e in errors):.0%} / {mean(e <= 0.5 for e in errors):.0%}"
    )
    medians = (f"{course} {median(grams):.0f}" for course, grams in sorted(grams_by_course.items()))
    print(f"  median grams a serving    {', '.join(medians)}")
