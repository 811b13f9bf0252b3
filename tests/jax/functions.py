"""Dumps varied JAX functions, each to a folder of its name under the first argument."""

import functools
import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import misfold_jax
import ml_dtypes
import numpy as np
from jax.sharding import AxisType, NamedSharding, PartitionSpec

jax.config.update("jax_num_cpu_devices", 4)
random = np.random.default_rng(0)


def normal(*shape, dtype=np.float32):
    return random.normal(size=shape).astype(dtype)


def dropout(key, x):
    key, mask_key, noise_key = jax.random.split(key, 3)
    kept = jax.random.bernoulli(mask_key, 0.9, x.shape)
    return key, jnp.where(kept, x / 0.9, 0) + jax.random.normal(noise_key, x.shape)


def rms_norm(x, scale):
    wide = x.astype(jnp.float32)
    return (wide * jax.lax.rsqrt(jnp.mean(wide**2, -1, keepdims=True))).astype(x.dtype) * scale


@functools.partial(jax.jit, static_argnums=2, static_argnames="nesterov", donate_argnums=0)
def momentum(state, gradients, decay, unused, *, nesterov, rate):
    speed = jax.tree.map(lambda v, g: decay * v + g, state["speed"], gradients)
    step = jax.tree.map(lambda v, g: decay * v + g, speed, gradients) if nesterov else speed
    weights = jax.tree.map(lambda w, s: w - rate * s, state["weights"], step)
    return {"weights": weights, "speed": speed, "count": state["count"] + 1, "nothing": None}


def solve(a, b):
    return jnp.tanh(jnp.linalg.solve(a @ a.T + jnp.eye(len(a)), b))


def conjugate_gradients(a, b):
    def step(_, state):
        x, r, p = state
        ap = a @ p
        alpha = r @ r / (p @ ap)
        rest = r - alpha * ap
        return x + alpha * p, rest, rest + (rest @ rest) / (r @ r) * p

    return jax.lax.fori_loop(0, 6, step, (jnp.zeros_like(b), b, b))[0]


def loss(weights, x, labels):
    logits = jax.nn.gelu(x @ weights[0]) @ weights[1]
    return -jnp.take_along_axis(jax.nn.log_softmax(logits), labels[:, None], 1).mean()


def recurrent(w, xs):
    return jax.lax.scan(lambda h, x: (jnp.tanh(h @ w + x), h.sum()), jnp.zeros(len(w)), xs)


def convolve(image, kernel):
    features = jax.nn.relu(jax.lax.conv(image, kernel, (1, 1), "SAME"))
    return jax.lax.reduce_window(
        features, -jnp.inf, jax.lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID"
    )


def spectrum(signal):
    power = jnp.abs(jnp.fft.rfft(signal)) ** 2
    return power, jnp.argsort(signal), jnp.zeros(4).at[jnp.arange(len(signal)) % 4].add(signal)


def dequantise(codes, scales, offsets):
    return (
        codes.astype(jnp.float32) * scales.astype(jnp.float32) + offsets,
        offsets.astype(scales.dtype),
        -codes,
    )


def sharded(x, w):
    return jax.lax.with_sharding_constraint(x @ w, split(None, "b")).sum(0), x.T


def split(*axes):
    mesh = jax.make_mesh((2, 2), ("a", "b"), (AxisType.Auto,) * 2)
    return NamedSharding(mesh, PartitionSpec(*axes))


def per_device(x):
    total = jax.shard_map(
        lambda part: jax.lax.psum(part, "a"),
        mesh=split().mesh,
        in_specs=PartitionSpec("a"),
        out_specs=PartitionSpec(),
    )(x)
    return total * 2


def main(folder):
    def dump(name, f, *args, **kwargs):
        misfold_jax.dump(f, *args, dir=folder / name, **kwargs)

    def layer():
        return {"w": normal(4, 3), "b": normal(3)}

    dump("dropout", dropout, jax.random.key(7), normal(4, 8))
    bf16 = ml_dtypes.bfloat16
    dump("rms_norm", rms_norm, normal(4, 16, dtype=bf16), normal(16, dtype=bf16))
    state = jax.device_put({"weights": layer(), "speed": layer(), "count": 3})
    dump("momentum", momentum, state, layer(), 0.9, normal(2), nesterov=True, rate=0.01)
    dump("solve", solve, normal(6, 6), normal(6))
    root = normal(24, 24)
    dump("conjugate_gradients", conjugate_gradients, root @ root.T + 8 * np.eye(24), normal(24))
    weights = [normal(8, 16) / 3, normal(16, 4) / 4]
    dump("gradient", jax.value_and_grad(loss), weights, normal(5, 8), np.arange(5) % 4)
    dump("recurrent", recurrent, normal(32, 32) / 5, normal(12, 32))
    dump("convolve", convolve, normal(1, 3, 8, 8), normal(4, 3, 3, 3))
    dump("spectrum", spectrum, normal(16))
    codes = np.arange(-6, 6).reshape(4, 3).astype(ml_dtypes.int4)
    scales = normal(3, 4, dtype=ml_dtypes.float8_e5m2).T
    dump("dequantise", dequantise, codes, scales, normal(3, 4).T)
    dump("sharded", sharded, jax.device_put(normal(8, 4), split("a", "b")), normal(4, 6))
    dump("per_device", per_device, jax.device_put(normal(4, 2), split("a")))
    dump("callback", lambda x: jax.pure_callback(np.sin, x, x), normal(3))

    # What users save for themselves.
    arguments = normal(4, 16, dtype=bf16), normal(16, dtype=bf16)
    np.savez_compressed(folder / "arguments.npz", *arguments)
    np.savez(folder / "named.npz", other=codes, result=jax.jit(rms_norm)(*arguments))
    (folder / "rms_norm.hlo").write_text(jax.jit(rms_norm).lower(*arguments).as_text("hlo"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
