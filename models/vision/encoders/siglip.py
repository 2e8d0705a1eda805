"""SigLIP 2's image tower as an ONNX graph that merges its least useful patches on the way."""

from collections.abc import Mapping

import numpy as np

from models.vision.encoders.graph import INPUT, Graph
from models.vision.encoders.transformer import (
    HEAD_WIDTH,
    HEADS,
    LAYERS,
    WIDTH,
    Attended,
    attend,
    dense,
    feed_forward,
    norm,
)

# How many of the 196 patches go on after a layer's attention. Merging earlier than the sixth
# layer, or in many small steps, costs more accuracy for the same time.
PATCHES_KEPT: Mapping[int, int] = {5: 128}
_PATCH_SIDE = 16
_GRID_SIDE = 14


def write_siglip(graph: Graph, patches_kept: Mapping[int, int] = PATCHES_KEPT) -> tuple[str, str]:
    """From one (1, 3, 224, 224) photo to its embedding and its patches' features."""
    tokens = _embed_patches(graph)
    for depth in range(LAYERS):
        layer = f"vision_model.encoder.layers.{depth}"
        attended = attend(graph, tokens, layer)
        tokens = attended.tokens
        if depth in patches_kept:
            tokens = _merge(graph, attended, patches_kept[depth])
        tokens = feed_forward(graph, tokens, layer)
    patches = norm(graph, tokens, "vision_model.post_layernorm")
    return _pool(graph, patches), patches


def _embed_patches(graph: Graph) -> str:
    kernel, bias, positions = (
        graph.weight(f"vision_model.embeddings.{name}")
        for name in ("patch_embedding.weight", "patch_embedding.bias", "position_embedding.weight")
    )
    grid = graph.apply("Reshape", INPUT, [3, _GRID_SIDE, _PATCH_SIDE, _GRID_SIDE, _PATCH_SIDE])
    by_patch = graph.apply("Transpose", grid, perm=[1, 3, 0, 2, 4])
    rows = graph.apply("Reshape", by_patch, [1, _GRID_SIDE**2, -1])
    projected = graph.apply("MatMul", rows, kernel.reshape(WIDTH, -1).T)
    return graph.apply("Add", projected, positions + bias)


def _merge(graph: Graph, attended: Attended, count: int) -> str:
    """Keep the patches that others attend to most sharply; average the rest into their likes."""
    op = graph.apply
    by_head = [-1, HEADS, HEAD_WIDTH]
    queries = op("Transpose", op("Reshape", attended.queries, by_head), perm=[1, 0, 2])
    keys = op("Transpose", op("Reshape", attended.keys, by_head), perm=[1, 2, 0])
    attention = op("Softmax", op("Mul", op("MatMul", queries, keys), HEAD_WIDTH**-0.5))
    importance = op("ReduceMean", op("Mul", attention, attention), [0, 1], keepdims=0)
    _, kept = graph.apply_many("TopK", 2, importance, [count])

    directions = op("LpNormalization", op("Reshape", attended.keys, [-1, WIDTH]))
    likeness = op("Gemm", directions, op("Gather", directions, kept), transB=1)
    members = op("Mul", op("Transpose", op("Hardmax", likeness)), importance)
    # Two identical kept patches tie, which leaves the second with no members at all.
    totals = op("Max", op("ReduceSum", members, [1]), 1e-30)
    return op("MatMul", op("Div", members, totals), attended.tokens)


def _pool(graph: Graph, patches: str) -> str:
    """The attention head. Its one query is fixed, so patches need no projection of their own."""
    op, head = graph.apply, "vision_model.head"
    to_query, to_key, to_value = graph.weight(f"{head}.attention.in_proj_weight").reshape(
        3, HEADS, HEAD_WIDTH, WIDTH
    )
    query_bias, _, value_bias = graph.weight(f"{head}.attention.in_proj_bias").reshape(3, HEADS, -1)
    query = to_query @ graph.weight(f"{head}.probe").ravel() + query_bias
    probes = np.einsum("hd,hdw->wh", query, to_key) * HEAD_WIDTH**-0.5
    attention = op("Softmax", op("MatMul", patches, probes), axis=1)
    pooled = op("MatMul", op("Transpose", attention, perm=[0, 2, 1]), patches)
    values = op("MatMul", op("Reshape", pooled, [HEADS, 1, WIDTH]), to_value.transpose(0, 2, 1))
    joined = op("Add", op("Reshape", values, [1, 1, WIDTH]), value_bias.ravel())
    return feed_forward(
        graph, dense(graph, joined, f"{head}.attention.out_proj"), head, "layernorm"
    )
