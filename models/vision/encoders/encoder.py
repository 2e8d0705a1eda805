"""What every encoder offers, and the choice of one for this machine."""

import logging
import platform
import sys
from collections.abc import Sequence
from ctypes.util import find_library
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from models.vision.arrays import Floats, Pixels
from models.vision.backbones import Backbone

Device = Literal["auto", "cpu", "cuda", "mps"]

log = logging.getLogger(__name__)


class Features(NamedTuple):
    embedding: Floats
    """(dimensions,), of length one."""
    patches: Floats
    """(patches, dimensions)."""


class Encoder(Protocol):
    @property
    def hardware(self) -> str:
        """Device and precision, such as "cpu int8"."""

    def encode(self, photos: Sequence[Pixels]) -> list[Features]:
        """Each photo is (side, side, 3) bytes, from `Backbone.pixels`."""


class BestEncoder:
    """The GPU where there is one, until it fails; the CPU otherwise."""

    def __init__(self, backbone: Backbone, folder: Path, device: Device = "auto") -> None:
        self.backbone = backbone
        self.fallback_reason: str | None = None
        self._folder = folder
        self._gpu: Encoder | None = None
        self._cpu: Encoder | None = None
        if device in ("cuda", "mps") or (device == "auto" and _may_have_gpu()):
            try:
                from models.vision.encoders.gpu import open_gpu_encoder

                self._gpu = open_gpu_encoder(backbone, folder, device)
            except Exception as error:  # Drivers fail in too many ways to list.
                self._fall_back(error)
        self._in_use()

    @property
    def hardware(self) -> str:
        return self._in_use().hardware

    def encode(self, photos: Sequence[Pixels]) -> list[Features]:
        if self._gpu is not None:
            try:
                return self._gpu.encode(photos)
            except RuntimeError as error:
                self._fall_back(error)
        return self._in_use().encode(photos)

    def _in_use(self) -> Encoder:
        if self._gpu is not None:
            return self._gpu
        if self._cpu is None:
            from models.vision.encoders.cpu import CpuEncoder

            self._cpu = CpuEncoder.shipped(self.backbone, self._folder)
        return self._cpu

    def _fall_back(self, error: Exception) -> None:
        self._gpu = None
        self.fallback_reason = str(error).partition("\n")[0] or type(error).__name__
        log.warning("The GPU failed, so photos now use the CPU: %s", self.fallback_reason)


def _may_have_gpu() -> bool:
    """Asked before importing PyTorch, which alone takes more memory than serving on a CPU."""
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    return find_library("nvcuda" if sys.platform == "win32" else "cuda") is not None
