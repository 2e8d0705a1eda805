"""Serve a backbone through PyTorch: half precision on a GPU, and CUDA graphs on NVIDIA's."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor, nn

from models.vision.arrays import Pixels, unit
from models.vision.backbones import CHECKPOINT, SIGLIP2, Backbone
from models.vision.encoders.encoder import Device, Features

_FIRST_CUDA_WITH_FAST_HALF = (7, 0)
_WARM_UP_RUNS = 3


class _Network(nn.Module):
    """From (photos, side, side, 3) bytes to embeddings and patches. Bytes are quick to upload."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, backbone: Backbone, folder: Path) -> None:
        super().__init__()
        self.is_transformer = backbone == SIGLIP2
        self.body = pretrained_module(backbone, folder)
        self.register_buffer("mean", torch.tensor(backbone.mean) * 255)
        self.register_buffer("deviation", torch.tensor(backbone.deviation) * 255)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        planes = ((pixels - self.mean) / self.deviation).permute(0, 3, 1, 2)
        if self.is_transformer:
            output = self.body(pixel_values=planes)
            return output.pooler_output, output.last_hidden_state
        patches = self.body(planes).flatten(2).transpose(1, 2)
        return patches.mean(dim=1), patches


def pretrained_module(backbone: Backbone, folder: Path) -> nn.Module:
    """The library's own float32 network, without its text tower or its ImageNet classes."""
    with safe_open(folder / CHECKPOINT, "pt") as checkpoint:
        names = [name for name in checkpoint.keys() if not name.startswith("text_model")]  # noqa: SIM118
        weights = {name: checkpoint.get_tensor(name) for name in names}
    if backbone == SIGLIP2:
        from transformers import SiglipVisionConfig, SiglipVisionModel

        tower: nn.Module = SiglipVisionModel(SiglipVisionConfig())
        prefix = "vision_model."
        tower.load_state_dict(
            {name: weights[prefix + name.removeprefix(prefix)] for name in tower.state_dict()}
        )
        return tower.eval()
    from torchvision.models import resnet50

    resnet = resnet50()
    resnet.load_state_dict(weights)
    return nn.Sequential(*list(resnet.children())[:-2]).eval()


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    pixels: Tensor
    outputs: tuple[Tensor, Tensor]


class TorchEncoder:
    def __init__(self, backbone: Backbone, folder: Path, device: str, dtype: torch.dtype) -> None:
        self.hardware = f"{device} {str(dtype).removeprefix('torch.')}"
        self._device = torch.device(device)
        self._network = _Network(backbone, folder).to(self._device, dtype)
        self._recordings: dict[int, _Recording] = {}

    def encode(self, photos: Sequence[Pixels]) -> list[Features]:
        pixels = torch.from_numpy(np.stack(photos))
        with torch.inference_mode():
            if self._device.type == "cuda":
                outputs = self._replay(pixels)
            else:
                outputs = self._network(pixels.to(self._device))
            embeddings, patches = (output[: len(photos)].cpu().numpy() for output in outputs)
        if not np.isfinite(embeddings).all():
            raise RuntimeError(f"{self.hardware} gave numbers that are not finite")
        return [Features(*pair) for pair in zip(unit(embeddings), patches, strict=True)]

    def _replay(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        # A recording has one shape. Rounding up to a power of two keeps them few.
        size = 1 << (len(pixels) - 1).bit_length()
        if size not in self._recordings:
            self._recordings[size] = self._record(pixels.new_zeros(size, *pixels.shape[1:]))
        recording = self._recordings[size]
        recording.pixels[: len(pixels)].copy_(pixels)
        recording.graph.replay()
        return recording.outputs

    def _record(self, blank: Tensor) -> _Recording:
        pixels = blank.to(self._device)
        # Kernels are chosen and workspaces allocated on first use, which must not be recorded.
        stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(_WARM_UP_RUNS):
                self._network(pixels)
        torch.cuda.current_stream().wait_stream(stream)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, capture_error_mode="thread_local"):
            outputs = self._network(pixels)
        return _Recording(graph, pixels, outputs)


def open_gpu_encoder(backbone: Backbone, folder: Path, device: Device) -> TorchEncoder | None:
    """An encoder that has run once. None if `device` is "auto" and PyTorch sees no GPU."""
    if device in ("auto", "cuda") and torch.cuda.is_available():
        is_fast = torch.cuda.get_device_capability() >= _FIRST_CUDA_WITH_FAST_HALF
        encoder = TorchEncoder(backbone, folder, "cuda", torch.half if is_fast else torch.float)
    elif device in ("auto", "mps") and torch.backends.mps.is_available():
        encoder = TorchEncoder(backbone, folder, "mps", torch.half)
    elif device == "auto":
        return None
    else:
        raise RuntimeError(f"PyTorch finds no {device.upper()} device")
    encoder.encode([np.zeros((backbone.side, backbone.side, 3), np.uint8)])
    return encoder
