"""The three encoders under test, each with its features cached."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.photos.baselines import EFFICIENTNET_B3, EfficientNetEncoder
from models.vision.backbones import BACKBONES
from models.vision.training.datasets import Datasets
from models.vision.training.dishes import DishTraining
from models.vision.training.feature_cache import PhotoFeatures, served_features

Figures = Iterator[tuple[str, str]]
"""What was measured, and the result as it is printed."""


def subject(name: str, datasets: Datasets, cache: Path) -> DishTraining:
    if name in BACKBONES:
        return DishTraining(datasets, *served_features(BACKBONES[name], cache))
    photos = PhotoFeatures(EFFICIENTNET_B3, EfficientNetEncoder, cache / name)
    return DishTraining(datasets, photos, None)


def is_shipped(training: DishTraining) -> bool:
    return training.photos.backbone.name in BACKBONES
