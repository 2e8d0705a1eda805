import argparse
from pathlib import Path

import numpy as np

from models.vision.arrays import save_arrays
from models.vision.backbones import BACKBONES, Backbone
from models.vision.dishes.classifier import classifier_path
from models.vision.download import pretrained_folder
from models.vision.ingredients import head_path
from models.vision.matching import TEXT_MAP_PATH, recipe_text
from models.vision.training.datasets import Datasets
from models.vision.training.dishes import DishTraining
from models.vision.training.feature_cache import DEFAULT_CACHE, served_features
from models.vision.training.ingredient_network import Design
from models.vision.training.ingredients import IngredientTraining, food_names
from models.vision.training.quantisation import measure_channels
from models.vision.training.recipe_text import fit_text_map

# The best on the validation recipes.
_DESIGN = Design(dense=False, attention=True, direct=True)


def retrain(backbone: Backbone, datasets: Datasets, cache: Path) -> None:
    measure_channels(backbone, pretrained_folder(backbone), datasets)
    photos, text = served_features(backbone, cache)
    splits = datasets.epicurious()

    dishes = DishTraining(datasets, photos, text)
    dishes.spread.save(backbone)
    classifier = dishes.calibrated()
    classifier.save(classifier_path(backbone))

    ingredients = IngredientTraining(splits, photos, text)
    head = ingredients.with_best_threshold(ingredients.fit(_DESIGN), classifier)
    numbers = {
        name: array.astype(np.half) for name, array in head.arrays.items() if name != "foods"
    }
    save_arrays(head_path(backbone), {**head.arrays, **numbers})

    if text:
        texts = text([recipe_text(recipe.title, food_names(recipe)) for recipe in splits.train])
        save_arrays(TEXT_MAP_PATH, fit_text_map(texts, dishes.background, dishes.spread))


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild everything in models/vision/weights.")
    parser.add_argument("data", type=Path, help="laid out as models/vision/README.md describes")
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE, help="for frozen features")
    parser.add_argument("--backbones", nargs="+", choices=BACKBONES, default=BACKBONES)
    parser.add_argument("--recipes", type=int, help="train on only this many recipes")
    options = parser.parse_args()
    for name in options.backbones:
        retrain(BACKBONES[name], Datasets(options.data, options.recipes), options.cache)


if __name__ == "__main__":
    main()
