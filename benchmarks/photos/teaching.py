"""Teach the Indonesian dishes from two thirds of their photos, and test on the rest."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.photos.dishes import among_own, encoded, hits, share
from benchmarks.photos.subjects import Figures, is_shipped
from models.vision.dishes.classifier import lesson_paths, load_classifier
from models.vision.download import pretrained_folder
from models.vision.recogniser import Recogniser
from models.vision.training.dishes import DishTraining
from models.vision.training.teach import teach_dishes


def teaching(training: DishTraining) -> Figures:
    if not is_shipped(training):
        return
    backbone = training.photos.backbone
    files = training.datasets.folder("indonesian")
    with TemporaryDirectory() as temporary:
        photos, taught = Path(temporary, "indonesian"), Path(temporary, "taught")
        for file in set(files) - set(files[::3]):
            (photos / file.label).mkdir(parents=True, exist_ok=True)
            shutil.copy(file.path, photos / file.label)
        started = time.perf_counter()
        teach_dishes(photos, Recogniser(backbone, pretrained_folder(backbone), "cpu"), taught)
        yield "Teaching 220 photos, seconds", f"{time.perf_counter() - started:.0f}"
        after = load_classifier(backbone, lesson_paths(backbone, taught))
    before = load_classifier(backbone)
    test = encoded(training, files[::3])
    could_name = test.where([label in before.rows for label in test.labels])
    right_before = hits(before, could_name).sum() if could_name.labels else 0
    yield "Indonesian among everything, before", f"{right_before / len(test.labels):.1%}"
    yield "Indonesian among everything, after", share(hits(after, test))
    yield "Indonesian among the 11, after", share(hits(among_own(after, test), test))
    food101 = encoded(training, training.datasets.food101("test"))
    yield "Food-101 first among everything, after", share(hits(after, food101))
