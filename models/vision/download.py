"""Find a backbone's pretrained files: in the operator's folder, or from Hugging Face once."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError, safe_open
from tqdm import tqdm

from data.errors import LarderError
from models.vision.backbones import CHECKPOINT, Backbone

Progress = Callable[[float], None]
"""Told the share of the download that is done, from 0 to 1."""


class WeightsUnavailableError(LarderError):
    """The pretrained files are not here and cannot be fetched."""


def pretrained_folder(
    backbone: Backbone, own_folder: Path | None = None, progress: Progress = lambda _: None
) -> Path:
    """The folder that holds `backbone.files`. Files already here cause no network request."""
    if own_folder is not None:
        if missing := [name for name in backbone.files if not (own_folder / name).is_file()]:
            raise WeightsUnavailableError(
                f"{own_folder} lacks {' and '.join(missing)} from {backbone.repository}."
            )
        return _checked(own_folder)
    paths = [_fetch(backbone, name, progress) for name in backbone.files]
    return _checked(paths[0].parent)


def _checked(folder: Path) -> Path:
    try:
        with safe_open(folder / CHECKPOINT, "np"):
            return folder
    except (SafetensorError, OSError) as error:
        raise WeightsUnavailableError(
            f"{(folder / CHECKPOINT).resolve()} is damaged or unreadable. Delete or replace it."
        ) from error


def _fetch(backbone: Backbone, name: str, progress: Progress) -> Path:
    cached = try_to_load_from_cache(backbone.repository, name, revision=backbone.revision)
    if isinstance(cached, str):
        return Path(cached)

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False)
            super().__init__(**options)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            # The checkpoint is all but the whole download.
            if self.total and name == CHECKPOINT:
                progress(min(1.0, self.n / self.total))

    progress(0.0)
    try:
        return Path(
            hf_hub_download(
                backbone.repository, name, revision=backbone.revision, tqdm_class=Reporter
            )
        )
    except Exception as error:  # The hub's transports share no exception type.
        raise WeightsUnavailableError(
            f"Could not download {backbone.repository} from Hugging Face. "
            "Check the connection and the free disk space."
        ) from error
