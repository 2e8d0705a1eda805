"""First /easier answers, with labels hidden and each recipe tagged by a model that never saw it."""

import gzip
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.preprocessing import normalize

from benchmarks.difficulty.corpora import at, folds
from data.kitchen import Kitchen
from data.recipes.recipe import Recipe
from engine.difficulty.dish import EASIER, Dish
from engine.difficulty.related import related
from engine.ranking.shelf import Shelf
from engine.reading.profile import Profile, profiles_of
from models.difficulty.features import Floats
from models.difficulty.tagger import Tagger
from models.difficulty.topics import PUBLISHED_TOPIC_COUNTS, Topics
from models.difficulty.training import is_harder

FirstAnswer = Callable[[Dish], int | None]
_POOLS = 10


def _larder(dish: Dish) -> int | None:
    found = related(dish, [dish.shelf], Kitchen(1), EASIER)
    return found[0].dish.row if found else None


def _nearest(cosines: Callable[[Dish], Floats]) -> FirstAnswer:
    """The nearest recipe that the tagger calls easy."""
    return lambda dish: int(
        np.where(
            dish.beyond(dish.shelf, EASIER) & (dish.shelf.level == 0), cosines(dish), -1
        ).argmax()
    )


def _methods(mixtures: Floats) -> dict[str, FirstAnswer]:
    def by_foods(dish: Dish) -> Floats:
        return dish.shelf.kinship.foods.cosines(dish.foods).astype(float)

    return {
        "Larder": _larder,
        "cosine over LDA topics": _nearest(lambda dish: mixtures @ mixtures[dish.row]),
        "cosine over TF-IDF of foods": _nearest(by_foods),
    }


def _collections(data: Path) -> dict[str | None, set[str]]:
    """The BBC collections that each address is in. No method sees these."""
    found = defaultdict(set)
    for path in data.glob("recipes/bbc-good-food/*.json.gz"):
        for row in json.loads(gzip.decompress(path.read_bytes())):
            found[row["url"]].add(row["subcategory"])
    return found


def report(data: Path, bbc: Sequence[Recipe], taggers: Sequence[Tagger]) -> None:
    labels, hidden = is_harder(bbc), [replace(recipe, difficulty=None) for recipe in bbc]
    by_row: dict[int, Profile] = {}
    for (_, held), tagger in zip(folds(bbc), taggers, strict=True):
        by_row |= dict(zip(held.tolist(), profiles_of(at(hidden, held), tagger), strict=True))
    whole = Shelf.of([by_row[row] for row in range(len(bbc))])
    topics = Topics.fit(bbc, "ingredients", PUBLISHED_TOPIC_COUNTS["ingredients"])
    mixtures = normalize(topics.mixtures(bbc))
    harder = np.flatnonzero(labels)

    print(f"/easier in {_POOLS} pools, each of every harder recipe and as many easy ones")
    answers: dict[str, list[int]] = defaultdict(list)
    for seed in range(_POOLS):
        easy = np.random.default_rng(seed).choice(np.flatnonzero(~labels), len(harder), False)
        rows = np.r_[harder, easy]
        pool = Shelf.of([by_row[row] for row in rows], whole.clusters)
        for name, method in _methods(mixtures[rows]).items():
            firsts = (method(Dish(pool, place)) for place in range(len(harder)))
            answers[name] += [rows[first] for first in firsts if first is not None]
    for name, found in answers.items():
        answered = len(found) / (_POOLS * len(harder))
        print(f"  {name:28} answers {answered:.1%}; of those, Easy {np.mean(~labels[found]):.1%}")

    print("/easier for each harder recipe, in the whole collection")
    collections = _collections(data)
    for name, method in _methods(mixtures).items():
        firsts_of = {row: method(Dish(whole, row)) for row in harder.tolist()}
        pairs = [(row, first) for row, first in firsts_of.items() if first is not None]
        alike = [
            whole.course[a] == whole.course[b]
            and not set(Dish(whole, a).mains).isdisjoint(Dish(whole, b).mains)
            for a, b in pairs
        ]
        filed = [bool(collections[bbc[a].url] & collections[bbc[b].url]) for a, b in pairs]
        print(
            f"  {name:28} answers {len(pairs) / len(harder):.1%}; of those, same course and a main "
            f"ingredient {np.mean(alike):.1%}, same BBC category {np.mean(filed):.1%}"
        )
