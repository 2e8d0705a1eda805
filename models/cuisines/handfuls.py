"""A second, small classifier for two to five foods, which is what people type into a chat."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from data.foods.food_table import food_table
from models.cuisines.classifier import Classifier
from models.cuisines.examples import Example, capped, read_lines
from models.cuisines.graph import nodes_of
from models.cuisines.network import Schedule

LARGEST_HANDFUL = 5
_SCHEDULE = Schedule(hidden=(96,), epochs=5, input_dropout=0, hidden_dropout=0.3)
_RECIPES_PER_CUISINE = 1000
_HANDFULS_PER_RECIPE = 5


def handfuls_of(examples: Sequence[Example], each: int) -> Iterator[Example]:
    """Seeded picks from each recipe's telling foods, under their plain names."""
    chooser = random.Random(0)
    for example in examples:
        names = sorted(food_table()[key].name for key in example.food_ids if nodes_of(key))
        for _ in range(each if names else 0):
            picked = chooser.sample(names, min(chooser.randint(2, LARGEST_HANDFUL), len(names)))
            yield replace(example, lines=read_lines(picked))


def fit_on_handfuls(examples: Sequence[Example]) -> Classifier:
    handfuls = handfuls_of(capped(examples, _RECIPES_PER_CUISINE), _HANDFULS_PER_RECIPE)
    return Classifier.fit(list(handfuls), _SCHEDULE, members=1)
