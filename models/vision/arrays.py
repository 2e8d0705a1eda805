"""The array types that the photo models pass around, and the files that hold them."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Pixels = NDArray[np.uint8]
Arrays = Mapping[str, NDArray[Any]]

SHIPPED = Path(__file__).parent / "weights"


def unit(vectors: Floats) -> Floats:
    """Each vector at length one, in float32. A zero vector stays zero."""
    vectors = vectors.astype(np.float32, copy=False)
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)
    return scaled


def one_thread() -> AbstractContextManager[object]:
    """For products made between photos: BLAS's idle threads spin, and starve the encoder's."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def load_arrays(path: Path) -> Arrays:
    """Read an npz file, widening the float16 that keeps files small."""
    with np.load(path, allow_pickle=False) as stored:
        return {
            name: array.astype(np.float32) if array.dtype == np.float16 else array
            for name, array in stored.items()
        }
