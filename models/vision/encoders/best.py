"""The choice of an encoder for this machine."""

import logging
import platform
import sys
from collections.abc import Sequence
from ctypes.util import find_library
from pathlib import Path

from models.vision.arrays import Pixels
from models.vision.backbones import Backbone
from models.vision.encoders.encoder import Device, Encoder, Features

log = logging.getLogger(__name__)


class BestEncoder:
    """The GPU where there is one, until it fails; the CPU otherwise."""

    def __init__(self, backbone: Backbone, folder: Path, device: Device = "auto") -> None:
        self.fallback_reason: str | None = None
        self._backbone = backbone
        self._folder = folder
        self._current = self._open_gpu(device) or self._open_cpu()

    @property
    def hardware(self) -> str:
        return self._current.hardware

    def encode(self, photos: Sequence[Pixels]) -> list[Features]:
        try:
            return self._current.encode(photos)
        except RuntimeError as error:
            if self.hardware.startswith("cpu"):
                raise
            self._note_failure(error)
        self._current = self._open_cpu()
        return self._current.encode(photos)

    def _open_gpu(self, device: Device) -> Encoder | None:
        if device == "cpu" or (device == "auto" and not _may_have_gpu()):
            return None
        try:
            from models.vision.encoders.gpu import open_gpu_encoder

            return open_gpu_encoder(self._backbone, self._folder, device)
        except Exception as error:  # Drivers fail in too many ways to list.
            self._note_failure(error)
            return None

    def _open_cpu(self) -> Encoder:
        from models.vision.encoders.cpu import CpuEncoder

        return CpuEncoder.shipped(self._backbone, self._folder)

    def _note_failure(self, error: Exception) -> None:
        self.fallback_reason = str(error).partition("\n")[0] or type(error).__name__
        log.warning("The GPU failed, so photos use the CPU: %s", self.fallback_reason)


def _may_have_gpu() -> bool:
    """Asked before importing PyTorch, which alone takes more memory than serving on a CPU."""
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    return find_library("nvcuda" if sys.platform == "win32" else "cuda") is not None
