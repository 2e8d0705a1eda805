"""How alike the cuisines are, by two measures."""

from collections.abc import Sequence

import numpy as np

from data.foods.food_table import food_table
from models.cuisines.classifier import Classifier
from models.cuisines.examples import Example, where_possible
from models.cuisines.graph import food_nodes, with_cuisines
from models.cuisines.simrank import Matrix, simrank

_SAVOURY_KINDS = frozenset({"meat", "seafood", "vegetable", "aromatic", "pulse"})


def savoury(examples: Sequence[Example]) -> list[Example]:
    """Cakes are much alike everywhere, and would group cuisines by how many a source collected."""
    foods = food_table()

    def is_savoury(example: Example) -> bool:
        return any(foods[key].kind in _SAVOURY_KINDS for key in example.food_ids)

    return where_possible(examples, is_savoury)


def _centred_cosines(products: Matrix) -> Matrix:
    """From -1 to 1: whether two cuisines depart from the average cuisine in the same way."""
    centred = products - products.mean(0) - products.mean(1)[:, None] + products.mean()
    lengths = np.sqrt(np.maximum(centred.diagonal(), 1e-12))
    cosines: Matrix = np.clip(centred / np.outer(lengths, lengths), -1, 1)
    np.fill_diagonal(cosines, 1)
    return cosines


def by_simrank(sample: Sequence[Example]) -> Matrix:
    """(cuisines, cuisines), in alphabetical order."""
    count = len({example.cuisine for example in sample})
    ranks = simrank(with_cuisines(sample, food_nodes(sample)))
    return _centred_cosines(ranks.between_recipes[:count, :count])


def by_network(sample: Sequence[Example], classifier: Classifier) -> Matrix:
    """(cuisines, cuisines), from the network's mean output for each cuisine's recipes."""
    logits = classifier.evidence([example.lines for example in sample]).astype(np.float64)
    logits -= logits.mean(axis=1, keepdims=True)
    labels = np.array([example.cuisine for example in sample])
    means = np.array([logits[labels == cuisine].mean(axis=0) for cuisine in classifier.cuisines])
    return _centred_cosines(means @ means.T)
