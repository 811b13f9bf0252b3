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


def on_line(f, in_specs, out_specs, **kwargs):
    mesh = jax.make_mesh((4,), ("d",), (AxisType.Auto,))
    return jax.shard_map(f, mesh=mesh, in_specs=in_specs, out_specs=out_specs, **kwargs)


def transformer_block(psums=(True, True)):
    """Each device has one head and a quarter of the MLP. A sum that is left out is a bug."""

    def norm(x):
        return x * jax.lax.rsqrt((x * x).mean(-1, keepdims=True) + 1e-5)

    def total(part, summed):
        return jax.lax.psum(part, "d") if summed else part

    def block(x, wq, wk, wv, wo, up, down):
        q, k, v = (norm(x) @ w for w in (wq, wk, wv))
        scores = jnp.where(jnp.tri(len(x), dtype=bool), q @ k.T / 4, -1e9)
        x = x + total(jax.nn.softmax(scores) @ v @ wo, psums[0])
        return x + total(jax.nn.gelu(norm(x) @ up) @ down, psums[1])

    whole, rows, columns = PartitionSpec(), PartitionSpec("d"), PartitionSpec(None, "d")
    specs = whole, columns, columns, columns, rows, columns, rows
    return on_line(block, specs, whole, check_vma=all(psums))


def ring(summed=True):
    def body(x, w):
        product = jax.lax.all_gather(x, "d", tiled=True) @ w
        passed = jax.lax.ppermute(product, "d", [(i, (i + 1) % 4) for i in range(4)])
        return product + (jax.lax.psum(jnp.tanh(passed), "d") if summed else jnp.tanh(passed))

    columns = PartitionSpec(None, "d")
    return on_line(body, (PartitionSpec("d"), columns), columns)


def partly_manual(x):
    def body(part):
        return jax.lax.psum(part, "a") + jax.lax.axis_index("a")

    spec = PartitionSpec("a")
    return jax.shard_map(body, mesh=split().mesh, in_specs=spec, out_specs=spec, axis_names={"a"})(
        x
    )


def dump_manual(folder):
    """With what the same functions give when a sum is dropped."""
    shapes = [(64, 64)] * 4 + [(64, 256), (256, 64)]
    arguments = normal(16, 64), *(normal(*shape) / shape[0] ** 0.5 for shape in shapes)
    misfold_jax.dump(transformer_block(), *arguments, dir=folder / "block")
    for name, psums in (("first", (False, True)), ("second", (True, False))):
        np.save(folder / f"block/without_{name}.npy", jax.jit(transformer_block(psums))(*arguments))
    arguments = normal(8, 6), normal(6, 12)
    misfold_jax.dump(ring(), *arguments, dir=folder / "ring")
    np.save(folder / "ring/without.npy", jax.jit(ring(False))(*arguments))
    np.save(folder / "ring/elevenfold.npy", 11 * np.load(folder / "ring/out0.npy"))
    centred = jax.pmap(lambda x, scale: scale * (x - jax.lax.pmean(x, "i")), "i", in_axes=(0, None))
    misfold_jax.dump(centred, normal(4, 5), normal(5), dir=folder / "pmap", cuts=True)
    misfold_jax.dump(partly_manual, normal(4, 4), dir=folder / "partly_manual")
    jax.config.update("jax_use_shardy_partitioner", False)
    misfold_jax.dump(ring(), *arguments, dir=folder / "ring_in_gspmd")
    misfold_jax.dump(partly_manual, normal(4, 4), dir=folder / "partly_manual_in_gspmd")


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
    dump_manual(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
