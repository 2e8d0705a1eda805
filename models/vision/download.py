"""Find a backbone's pretrained files, and check them."""

from pathlib import Path

from safetensors import SafetensorError, safe_open

from models.download import Progress, WeightsUnavailableError, fetch
from models.vision.backbones import CHECKPOINT, Backbone


def pretrained_folder(
    backbone: Backbone, own_folder: Path | None = None, progress: Progress = lambda _: None
) -> Path:
    folder = fetch(backbone.source, own_folder, progress)
    try:
        with safe_open(folder / CHECKPOINT, "np"):
            return folder
    except (SafetensorError, OSError) as error:
        raise WeightsUnavailableError(
            f"{(folder / CHECKPOINT).resolve()} is damaged or unreadable. Delete or replace it."
        ) from error
