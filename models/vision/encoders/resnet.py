"""ResNet-50 as an ONNX graph, with batch normalisation folded into its convolutions."""

from typing import NamedTuple

import numpy as np

from models.vision.arrays import Floats
from models.vision.encoders.graph import INPUT, Graph, round_weights

_BLOCKS_BY_STAGE = {1: 3, 2: 4, 3: 6, 4: 3}
_CHANNELS = 2048


class _Grid(NamedTuple):
    """What a feature map's bytes stand for: (byte - zero) × step."""

    step: float
    zero: np.uint8
    mean: Floats


class _Map(NamedTuple):
    name: str
    grid: _Grid | None
    """None in a float graph."""


def write_resnet(graph: Graph) -> tuple[str, str]:
    """From one (1, 3, 224, 224) photo to its embedding and its 49 patches' features."""
    graph.watched["input"] = name = graph.apply("Identity", INPUT)
    if grid := _grid(graph, "input", signed=True):
        name = graph.apply("QuantizeLinear", name, grid.step, grid.zero)
    maps = _convolve(graph, _Map(name, grid), "conv1", "bn1", stride=2)
    pooled = graph.apply("MaxPool", maps.name, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    maps = maps._replace(name=pooled)
    for stage, blocks in _BLOCKS_BY_STAGE.items():
        for at in range(blocks):
            maps = _block(graph, maps, f"layer{stage}.{at}", 2 if stage > 1 and not at else 1)
    name = maps.name
    if grid := maps.grid:
        name = graph.apply("DequantizeLinear", name, grid.step, grid.zero)
    patches = graph.apply("Transpose", graph.apply("Reshape", name, [_CHANNELS, -1]))
    return graph.apply("ReduceMean", patches, [0]), patches


def _block(graph: Graph, maps: _Map, name: str, stride: int) -> _Map:
    branch = _convolve(graph, maps, f"{name}.conv1", f"{name}.bn1")
    branch = _convolve(graph, branch, f"{name}.conv2", f"{name}.bn2", stride)
    branch = _convolve(graph, branch, f"{name}.conv3", f"{name}.bn3", signed=True)
    if name.endswith(".0"):
        shortcut = f"{name}.downsample"
        maps = _convolve(graph, maps, f"{shortcut}.0", f"{shortcut}.1", stride, signed=True)
    grid = _grid(graph, name, signed=False)
    if grid and branch.grid and maps.grid:
        terms = (branch.name, *branch.grid[:2], maps.name, *maps.grid[:2])
        return _Map(graph.apply("QLinearAdd", *terms, grid.step, grid.zero), grid)
    graph.watched[name] = graph.apply("Relu", graph.apply("Add", branch.name, maps.name))
    return _Map(graph.watched[name], None)


def _convolve(
    graph: Graph, maps: _Map, name: str, norm: str, stride: int = 1, *, signed: bool = False
) -> _Map:
    """Convolution, normalisation and, unless `signed`, ReLU. An unsigned grid is its own ReLU."""
    kernel, bias = _fold(graph, name, norm)
    layout = {"strides": [stride] * 2, "pads": [kernel.shape[-1] // 2] * 4}
    source, grid = maps.grid, _grid(graph, name, signed=signed)
    if not (source and grid):
        result = graph.apply("Conv", maps.name, kernel, bias, **layout)
        graph.watched[name] = result if signed else graph.apply("Relu", result)
        return _Map(graph.watched[name], None)
    rounded, steps = round_weights(kernel.reshape(len(kernel), -1))
    rounded = rounded.reshape(kernel.shape)
    # Rounding shifts each output by a known amount on the average input; the bias takes it back.
    lost = (kernel - rounded * steps[:, None, None, None]).sum(axis=(2, 3))
    bias = bias + lost @ source.mean
    whole_bias = np.rint(bias / (steps * source.step)).clip(-(2**30), 2**30).astype(np.int32)
    inputs = (maps.name, source.step, source.zero, rounded, steps, np.zeros(len(steps), np.int8))
    return _Map(graph.apply("QLinearConv", *inputs, *grid[:2], whole_bias, **layout), grid)


def _fold(graph: Graph, name: str, norm: str) -> tuple[Floats, Floats]:
    gain = graph.weight(f"{norm}.weight") / np.sqrt(graph.weight(f"{norm}.running_var") + 1e-5)
    kernel = graph.weight(f"{name}.weight") * gain[:, None, None, None]
    return kernel, graph.weight(f"{norm}.bias") - graph.weight(f"{norm}.running_mean") * gain


def _grid(graph: Graph, layer: str, *, signed: bool) -> _Grid | None:
    if graph.statistics is None:
        return None
    mean, peak = graph.statistics[layer]
    return _Grid(float(peak.max()) / (127 if signed else 255), np.uint8(128 * signed), mean)
