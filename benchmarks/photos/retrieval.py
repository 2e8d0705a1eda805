"""Finding recipes: by photos that look alike, and from text alone."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from benchmarks.photos.dishes import final_classifier, share
from benchmarks.photos.subjects import Figures, is_shipped
from engine.photos.recipe_index import RecipeIndex, RecipeRecord
from models.vision.arrays import Floats, Integers
from models.vision.encoders.encoder import Features
from models.vision.heads import Heads
from models.vision.ingredients import IngredientHead
from models.vision.matching import Matcher
from models.vision.training.dishes import DishTraining
from models.vision.training.ingredients import food_names

_NOISE_LEVELS = 5
_NOISY_PHOTOS = slice(None, None, 4)


def noisy(image: Image.Image, seed: int) -> Image.Image:
    pixels = np.random.default_rng(seed).normal(np.asarray(image), _NOISE_LEVELS)
    return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))


def look_alikes(training: DishTraining) -> Figures:
    """Food-101's test photos search its training photos. No labels or titles are used."""
    photos = training.photos
    gallery, queries = training.datasets.food101("train"), training.datasets.food101("test")
    stored = photos.embeddings([each.path for each in gallery])
    asked = photos.embeddings([each.path for each in queries])
    matcher = Matcher.load(photos.backbone) if is_shipped(training) else Matcher(training.spread)
    vectors = np.stack([matcher.for_photo(embedding) for embedding in stored])

    def served(embeddings: Floats) -> Integers:
        return np.argsort([-matcher.scores(vectors, embedding) for embedding in embeddings])

    classes = np.array([each.label for each in gallery])
    truth = np.array([[each.label] for each in queries])
    for name, order in (("plain cosine", np.argsort(-asked @ stored.T)), ("served", served(asked))):
        same = classes[order] == truth
        reciprocal_rank = np.mean(1 / (same.argmax(axis=1) + 1))
        hit_rate, precision = same[:, :10].any(axis=1).mean(), same[:, :10].mean()
        figures = f"{hit_rate:.1%}, {reciprocal_rank:.3f}, {precision:.1%}"
        yield f"Look-alikes, {name}: hit@10, MRR, precision@10", figures
    for k in range(1, 21):
        yield (
            f"Look-alikes: hit, precision at {k}",
            f"{same[:, :k].any(axis=1).mean():.1%}, {same[:, :k].mean():.1%}",
        )
    shaken = photos.embeddings([each.path for each in queries[_NOISY_PHOTOS]], noisy)
    pairs = zip(order[_NOISY_PHOTOS, :10], served(shaken)[:, :10], strict=True)
    yield (
        "Look-alikes: top ten kept under noise",
        f"{np.mean([np.isin(*pair) for pair in pairs]):.1%}",
    )


def own_recipe(training: DishTraining) -> Figures:
    """Through the real index. Without a text tower, that is by the dish's name in the title."""
    if not is_shipped(training):
        return
    recipes = training.datasets.epicurious().test
    titles = [RecipeRecord(str(at), each.title) for at, each in enumerate(recipes)]
    full = [
        RecipeRecord(str(at), each.title, ingredients=food_names(each))
        for at, each in enumerate(recipes)
    ]
    for name, records in (("title", titles), ("title and ingredients", full)):
        ranks = _own_ranks(training, records, [each.path for each in recipes])
        yield f"Own recipe from {name}, first", share([rank == 0 for rank in ranks])
        yield f"Own recipe from {name}, top ten", share([rank is not None for rank in ranks])


def _own_ranks(
    training: DishTraining, records: Sequence[RecipeRecord], paths: Sequence[Path]
) -> list[int | None]:
    photos = training.photos
    heads = Heads(final_classifier(training), IngredientHead.load(photos.backbone))
    ranks = []
    with TemporaryDirectory() as folder:
        index = RecipeIndex(photos.backbone, Path(folder))
        index.set_recipes(records)
        while index.waiting and training.text:
            index.index_one(training.text, lambda path: photos.embeddings([path])[0])
        features = map(Features, photos.embeddings(paths), photos.patches(paths))
        for record, each in zip(records, features, strict=True):
            found = [match.recipe_id for match in index.nearest(heads.read(each), 10)]
            ranks.append(found.index(record.id) if record.id in found else None)
    return ranks
