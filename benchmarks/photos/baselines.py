"""What Larder's encoders are measured against: the libraries' own networks in float32."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
import onnxruntime
import timm
import torch
from torch import nn

from models.vision.arrays import Pixels, unit
from models.vision.backbones import Backbone
from models.vision.encoders.encoder import Features

EFFICIENTNET_B3 = Backbone(
    "efficientnet_b3",
    "timm/efficientnet_b3.ra2_in1k",
    "0366a75518620e0f2077789202073759f2d61393",
    dimensions=1536,
    side=288,
)


def exported(module: nn.Module, side: int) -> onnxruntime.InferenceSession:
    """A module through PyTorch's exporter and ONNX Runtime's default settings."""
    model = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        sample = (torch.zeros(1, 3, side, side),)
        torch.onnx.export(module, sample, model, input_names=["pixels"], dynamo=False)  # type: ignore[arg-type]
    return onnxruntime.InferenceSession(model.getvalue(), providers=["CPUExecutionProvider"])


class EfficientNetEncoder:
    hardware = "cpu float32"

    def __init__(self) -> None:
        name = f"hf-hub:{EFFICIENTNET_B3.repository}@{EFFICIENTNET_B3.revision}"
        module = timm.create_model(name, pretrained=True, num_classes=0, global_pool="")
        self._session = exported(module.eval(), EFFICIENTNET_B3.side)

    def encode(self, photos: Sequence[Pixels]) -> list[Features]:
        inputs = EFFICIENTNET_B3.normalise(np.stack(photos))[:, None]
        maps = [self._session.run(None, {"pixels": planes})[0] for planes in inputs]
        grids = [each.reshape(EFFICIENTNET_B3.dimensions, -1).T for each in maps]
        return [Features(unit(patches.mean(axis=0)), patches) for patches in grids]
