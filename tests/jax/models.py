"""Two deep models with random normal data, dumped under the first argument."""

import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import misfold_jax
import numpy as np


def mlp(layers, x):
    for w, b in layers:
        x = jax.nn.relu(x @ w + b)
    return x


def layer_norm(x):
    centred = x - x.mean(-1, keepdims=True)
    return centred * jax.lax.rsqrt((centred**2).mean(-1, keepdims=True) + 1e-5)


def transformer(blocks, x, heads=4):
    length, width = x.shape
    causal = jnp.tri(length, dtype=bool)
    for block in blocks:
        normed = layer_norm(x)
        q, k, v = ((normed @ block[name]).reshape(length, heads, -1) for name in "qkv")
        scores = jnp.einsum("qhd,khd->hqk", q, k) / np.sqrt(width // heads)
        attention = jax.nn.softmax(jnp.where(causal, scores, -jnp.inf))
        x = x + jnp.einsum("hqk,khd->qhd", attention, v).reshape(length, width) @ block["out"]
        x = x + jax.nn.gelu(layer_norm(x) @ block["up"]) @ block["down"]
    return layer_norm(x)


def main(folder, seed):
    random = np.random.default_rng(seed)

    def normal(*shape, variance=1):
        return random.normal(0, np.sqrt(variance), shape).astype(np.float32)

    layers = [(normal(256, 256, variance=2 / 256), normal(256, variance=0.01)) for _ in range(12)]
    misfold_jax.dump(mlp, layers, normal(8, 256), dir=folder / "mlp")
    shapes = dict.fromkeys(["q", "k", "v", "out"], (128, 128)) | {
        "up": (128, 512),
        "down": (512, 128),
    }
    blocks = [{k: normal(*s, variance=1 / s[0]) for k, s in shapes.items()} for _ in range(4)]
    misfold_jax.dump(transformer, blocks, normal(16, 128), dir=folder / "transformer")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
