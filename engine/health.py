"""Whether the models and the device are fit to use."""

from pathlib import Path
from typing import Literal

from huggingface_hub import try_to_load_from_cache

import models
from engine.photos import PhotoSettings
from models.vision.backbones import BACKBONES
from models.vision.download import WeightsUnavailableError, pretrained_folder
from models.weights import is_whole


def damaged_weights(home: Path | None = None) -> list[Path]:
    """Among those retrained into a home folder, or else the shipped ones."""
    folder = home / "models" if home else Path(models.__file__).parent
    return [path for path in sorted(folder.rglob("*.npz")) if not is_whole(path)]


def encoder_state(settings: PhotoSettings) -> tuple[Literal["ok", "note", "problem"], str]:
    backbone = BACKBONES[settings.backbone]
    cached = (
        try_to_load_from_cache(backbone.repository, name, revision=backbone.revision)
        for name in backbone.files
    )
    if settings.pretrained is None and not all(isinstance(path, str) for path in cached):
        return "note", f"{backbone.repository} is not downloaded yet."
    try:
        return (
            "ok",
            f"{backbone.repository} is in {pretrained_folder(backbone, settings.pretrained)}.",
        )
    except WeightsUnavailableError as error:
        return "problem", str(error)


def gpu_problem(device: str) -> str | None:
    if device == "cpu":
        return None
    try:
        import torch
    except ImportError:
        return "PyTorch is not installed"
    found = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    return None if found.get(device, any(found.values())) else "PyTorch finds no GPU"
