import random

import networkx
import numpy as np
import pytest

from models.cuisines.simrank import TOLERANCE, simrank


@pytest.fixture
def recipes():
    chooser = random.Random(0)
    foods = [f"food {number}" for number in range(15)]
    return [
        {f"#cuisine {chooser.randrange(4)}", *chooser.sample(foods, chooser.randint(1, 6))}
        for _ in range(40)
    ]


def reference(recipes, decay):
    graph = networkx.Graph((at, label) for at, recipe in enumerate(recipes) for label in recipe)
    return networkx.simrank_similarity(graph, importance_factor=decay, tolerance=1e-10)


@pytest.mark.parametrize("decay", [0.8, 0.5])
def test_scores_are_within_the_tolerance_of_networkx(recipes, decay):
    ours, theirs = simrank(recipes, decay), reference(recipes, decay)
    expected = [[theirs[first][second] for second in ours.labels] for first in ours.labels]
    np.testing.assert_allclose(ours.scores, expected, rtol=0, atol=TOLERANCE)


def test_between_recipes_sums_over_pairs_of_different_recipes(recipes):
    ours, theirs = simrank(recipes), reference(recipes, 0.8)
    using = [[at for at, recipe in enumerate(recipes) if label in recipe] for label in ours.labels]
    expected = [
        [0.8 * np.mean([theirs[a][b] * (a != b) for a in one for b in other]) for other in using]
        for one in using
    ]
    np.testing.assert_allclose(ours.between_recipes, expected, rtol=0, atol=TOLERANCE)


def test_an_empty_recipe_changes_nothing(recipes):
    np.testing.assert_array_equal(simrank([set(), *recipes]).scores, simrank(recipes).scores)
