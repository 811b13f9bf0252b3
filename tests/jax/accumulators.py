"""Prints what an engine accumulates sums of narrow floats in: `accumulators.py jax|tensorflow`.

Each figure is the root mean square error of sums of 2,048 positive terms, in roundings of the
result's type. A wide accumulator gives under 1, from the one rounding at the end.
"""

import sys

import ml_dtypes
import numpy as np

DEPTH = 2048
TYPES = (ml_dtypes.bfloat16, np.float16, ml_dtypes.float8_e5m2)


def jax_sums():
    import jax
    from jax import lax

    def convolve(a, b):
        return lax.conv(a[:, :, None], b.T[:, :, None], (1,), "VALID")[:, :, 0]

    def total(a, _):
        return lax.reduce(a, np.zeros((), a.dtype), lax.add, (1,))[:, None]

    return jax.jit(lax.dot), jax.jit(convolve), jax.jit(total)


def tensorflow_sums():
    import tensorflow as tf

    def convolve(a, b):
        return tf.nn.conv2d(a[:, None, None], b[None, None], 1, "VALID")[:, 0, 0]

    return tf.matmul, convolve, lambda a, _: tf.reduce_sum(a, 1, keepdims=True)


def roundings(function, dtype, rows, columns, ones):
    random = np.random.default_rng(0)
    a = random.uniform(0.5, 1.5, (rows, DEPTH)).astype(dtype)
    b = (np.ones((DEPTH, 1)) if ones else random.uniform(0.5, 1.5, (DEPTH, columns))).astype(dtype)
    exact = a.astype(np.float64) @ b.astype(np.float64)
    error = np.asarray(function(a, b)).astype(np.float64) / exact - 1
    return np.sqrt(np.mean(error**2)) / float(ml_dtypes.finfo(dtype).epsneg)


def main():
    functions = jax_sums() if sys.argv[1] == "jax" else tensorflow_sums()
    for name, function in zip(("dot", "convolution", "reduce"), functions, strict=True):
        for dtype in TYPES if sys.argv[1] == "jax" else TYPES[:2]:
            ones = name == "reduce"
            figures = [
                f"{rows}x{columns}: {roundings(function, dtype, rows, columns, ones):.2f}"
                for rows, columns in ((1, 1), (1, 64), (64, 1), (3, 3), (64, 64))
            ]
            print(name, np.dtype(dtype).name, *figures, sep="  ")


if __name__ == "__main__":
    main()
