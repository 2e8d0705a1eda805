"""Whether the models and the device are fit to use."""

from pathlib import Path
from typing import Literal

import models
from data.errors import LarderError
from engine.photos import PhotoSettings
from models.download import WeightsUnavailableError, is_downloaded
from models.intents.encoder import MINILM
from models.intents.tagger import Tagger
from models.vision.backbones import BACKBONES
from models.vision.download import pretrained_folder
from models.weights import is_whole


def damaged_weights(home: Path | None = None) -> list[Path]:
    """Among those retrained into a home folder, or else the shipped ones."""
    folder = home / "models" if home else Path(models.__file__).parent
    return [path for path in sorted(folder.rglob("*.npz")) if not is_whole(path)]


def encoder_state(settings: PhotoSettings) -> tuple[Literal["ok", "note", "problem"], str]:
    backbone = BACKBONES[settings.backbone]
    if settings.pretrained is None and not is_downloaded(backbone.source):
        return "note", f"{backbone.repository} is not downloaded yet."
    try:
        return (
            "ok",
            f"{backbone.repository} is in {pretrained_folder(backbone, settings.pretrained)}.",
        )
    except WeightsUnavailableError as error:
        return "problem", str(error)


def tagger_state(folder: Path | None) -> tuple[Literal["ok", "note", "problem"], str]:
    if folder is None and not is_downloaded(MINILM):
        return "note", f"{MINILM.repository} is not downloaded yet. The bot does that at its start."
    try:
        Tagger(folder)
    except LarderError as error:
        return "problem", str(error)
    return "ok", f"{MINILM.repository} reads them."


def gpu_problem(device: str) -> str | None:
    if device == "cpu":
        return None
    try:
        import torch
    except ImportError:
        return "PyTorch is not installed"
    found = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    return None if found.get(device, any(found.values())) else "PyTorch finds no GPU"
