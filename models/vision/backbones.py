"""The pretrained networks, and how each wants its photos."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from models.download import Pretrained
from models.vision.arrays import Floats, Pixels

CHECKPOINT = "model.safetensors"
TOKENIZER = "tokenizer.model"


@dataclass(frozen=True, slots=True)
class Backbone:
    name: str
    repository: str
    revision: str
    """Pinned, because the shipped heads fit these weights and no others."""
    dimensions: int
    reads_text: bool = False
    side: int = 224
    squashes: bool = False
    """Whether it was trained on whole photos squashed square, rather than on crops."""
    mean: tuple[float, float, float] = (0.485, 0.456, 0.406)
    deviation: tuple[float, float, float] = (0.229, 0.224, 0.225)

    @property
    def files(self) -> tuple[str, ...]:
        return (TOKENIZER, CHECKPOINT) if self.reads_text else (CHECKPOINT,)

    @property
    def source(self) -> Pretrained:
        return Pretrained(self.repository, self.revision, self.files)

    def pixels(self, image: Image.Image) -> Pixels:
        """An RGB image as (side, side, 3) bytes."""
        size = (self.side, self.side)
        if self.squashes:
            return np.asarray(image.resize(size, Image.Resampling.BILINEAR))
        return np.asarray(ImageOps.fit(image, size, Image.Resampling.BICUBIC))

    def normalise(self, pixels: Pixels) -> Floats:
        """(..., side, side, 3) bytes as the (..., 3, side, side) floats that the network takes."""
        mean, deviation = np.array([self.mean, self.deviation], np.float32)[..., None, None] * 255
        planes = np.moveaxis(pixels, -1, -3).astype(np.float32, order="C")
        normalised: Floats = (planes - mean) / deviation
        return normalised


SIGLIP2 = Backbone(
    "siglip2",
    "google/siglip2-base-patch16-224",
    "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    dimensions=768,
    reads_text=True,
    squashes=True,
    mean=(0.5, 0.5, 0.5),
    deviation=(0.5, 0.5, 0.5),
)
RESNET50 = Backbone(
    "resnet50", "timm/resnet50.a1_in1k", "767268603ca0cb0bfe326fa87277f19c419566ef", dimensions=2048
)
BACKBONES = {backbone.name: backbone for backbone in (SIGLIP2, RESNET50)}
