"""Serve a backbone on the CPU, in int8 through ONNX Runtime."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from models.vision.arrays import SHIPPED, Pixels, load_arrays, unit
from models.vision.backbones import RESNET50, SIGLIP2, Backbone
from models.vision.encoders.encoder import Features
from models.vision.encoders.graph import INPUT, Graph
from models.vision.encoders.resnet import write_resnet
from models.vision.encoders.siglip import write_siglip

Writer = Callable[[Graph], tuple[str, str]]
WRITERS: dict[Backbone, Writer] = {SIGLIP2: write_siglip, RESNET50: write_resnet}


def statistics_path(name: str) -> Path:
    return SHIPPED / f"{name}-int8.npz"


class CpuEncoder:
    def __init__(self, backbone: Backbone, graph: Graph, write: Writer) -> None:
        self.hardware = "cpu float32" if graph.statistics is None else "cpu int8"
        self._backbone = backbone
        self._session = graph.compile((1, 3, backbone.side, backbone.side), write(graph))

    @classmethod
    def shipped(cls, backbone: Backbone, folder: Path) -> Self:
        statistics = load_arrays(statistics_path(backbone.name))
        return cls(backbone, Graph(folder, statistics), WRITERS[backbone])

    def encode(self, photos: Sequence[Pixels]) -> list[Features]:
        # One photo already fills the cores, and int8 ranges shared by a batch would let one
        # person's photo change another's answer.
        return [self._encode(photo) for photo in photos]

    def _encode(self, photo: Pixels) -> Features:
        embedding, patches = self._session.run(None, {INPUT: self._backbone.normalise(photo)[None]})
        return Features(unit(embedding.ravel()), patches.reshape(-1, self._backbone.dimensions))
