"""NumPy arrays of MLIR's element types."""

import ctypes
import functools
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def soil_new_memory() -> None:
    """Has glibc fill what it allocates, so that an array that nothing writes is wrong each time."""
    m_perturb = -6
    ctypes.CDLL(None).mallopt(m_perturb, 0xA5)


@functools.cache
def dtype_of(element: str) -> np.dtype[Any]:
    """The dtype of an element type such as "f32", "ui4" or "f8E4M3FN"."""
    plain = {
        "i1": "bool",
        "index": "int64",
        "bf16": "bfloat16",
        "complex<f32>": "complex64",
        "complex<f64>": "complex128",
        "!tf_type.string": "object",
    }.get(element)
    if plain is None:
        kind = "uint" if element[0] == "u" else "float" if element[0] == "f" else "int"
        plain = kind + element.lstrip("suif").replace("E", "_e").lower()
    return np.dtype(getattr(ml_dtypes, plain, plain))


@functools.cache
def element_of(dtype: np.dtype[Any]) -> str:
    """The inverse of dtype_of."""
    for element in ("i1", "bf16", "complex<f32>", "complex<f64>", "!tf_type.string"):
        if dtype == dtype_of(element):
            return element
    name = dtype.name.replace("float", "f").replace("uint", "ui").replace("int", "i")
    width, _, layout = name.partition("_")
    return width + layout.upper()
