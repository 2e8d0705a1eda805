"""Calories and servings against BBC Good Food's published figures."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean, median
from typing import Any

from data.recipes.recipe import Recipe
from engine.catalogue.reading.footprint import Footprint, estimate_servings, served_grams
from engine.catalogue.reading.reading import Reading, read_recipe


def read_row(row: dict[str, Any]) -> Reading:
    servings = row["serves"] if isinstance(row["serves"], int) and row["serves"] > 0 else None
    lines, steps = tuple(row["ingredients"]), tuple(row["steps"])
    return read_recipe(Recipe(row["url"], row["name"], lines, steps, servings))


def report(rows: Sequence[dict[str, Any]]) -> None:
    """Every recipe with a figure counts, even where Larder would call its own incomplete."""
    recipes = {row["url"]: row for row in sorted(rows, key=lambda row: bool(row["nutrients"]))}
    readings = [
        (read_row(row), float(row["nutrients"].get("kcal") or 0)) for row in recipes.values()
    ]
    _report_calories([(reading.footprint, kcal) for reading, kcal in readings if kcal])
    _report_servings([reading for reading, _ in readings if reading.recipe.servings])


def _report_calories(published: Sequence[tuple[Footprint, float]]) -> None:
    ratios = [footprint.nutrients_per_serving.kcal / kcal for footprint, kcal in published]
    close = mean(abs(ratio - 1) <= 0.2 for ratio in ratios)
    complete = mean(footprint.is_complete for footprint, _ in published)
    print(f"  calories within 20%       {close:.1%} of {len(ratios)}")
    print(f"  median ratio              {median(ratios):.2f}; {complete:.0%} called complete")


def _report_servings(readings: Sequence[Reading]) -> None:
    errors = []
    grams_by_course = defaultdict(list)
    for reading in readings:
        portions, servings = reading.footprint.portions, reading.footprint.servings
        errors.append(abs(estimate_servings(portions, reading.course) / servings - 1))
        grams_by_course[reading.course].append(served_grams(portions, reading.course) / servings)
    shares = (f"{mean(error <= most for error in errors):.0%}" for most in (0.25, 0.5))
    medians = (f"{course} {median(grams):.0f}" for course, grams in sorted(grams_by_course.items()))
    print(f"  servings, median error    {median(errors):.0%} over {len(errors)} recipes")
    print(f"  servings within 25% / 50% {' / '.join(shares)}")
    print(f"  median grams a serving    {', '.join(medians)}")
