"""Ingredient F1 on the 1,000 test recipes: the published design, and what ships."""

import torch
from PIL import Image
from torchvision import transforms

from benchmarks.photos.dishes import final_classifier
from benchmarks.photos.subjects import Figures, is_shipped
from models.vision.ingredients import IngredientHead
from models.vision.training.dishes import DishTraining
from models.vision.training.feature_cache import unaltered
from models.vision.training.ingredient_network import Design
from models.vision.training.ingredients import IngredientTraining, f1_score

_AUGMENT = transforms.Compose(
    [
        transforms.RandomAffine(20, translate=(0.1, 0.1), scale=(0.9, 1.2)),
        transforms.RandomResizedCrop(288, scale=(0.6, 1.0)),
        transforms.RandomHorizontalFlip(),
    ]
)


def augmented(image: Image.Image, seed: int) -> Image.Image:
    torch.manual_seed(seed)
    altered: Image.Image = _AUGMENT(image)
    return altered


def ingredients(dishes: DishTraining) -> Figures:
    splits = dishes.datasets.epicurious()
    training = IngredientTraining(splits, dishes.photos, dishes.text)
    commonest = max(
        (training.foods[:count] for count in range(1, 30)),
        key=lambda foods: f1_score([foods] * len(splits.validation), splits.validation),
    )
    baseline = f1_score([commonest] * len(splits.test), splits.test)
    yield "Ingredient F1, always the commonest", f"{baseline:.3f}"

    def figure(f1: float) -> str:
        return f"{f1:.3f} ({f1 / baseline:.2f}×)"

    views = (unaltered,) if is_shipped(dishes) else (unaltered, augmented)
    for name, attention in (("dense layers", False), ("dense layers and cross-attention", True)):
        head = training.fit(Design(dense=True, attention=attention), views)
        head = training.with_best_threshold(head, None)
        yield f"Ingredient F1, {name}", figure(training.f1(head, None, splits.test))
    if is_shipped(dishes):
        head = IngredientHead.load(dishes.photos.backbone)
        alone = training.with_best_threshold(head, None)
        yield "Ingredient F1, shipped head alone", figure(training.f1(alone, None, splits.test))
        joined = training.f1(head, final_classifier(dishes), splits.test)
        yield "Ingredient F1, as served", figure(joined)
