"""Counts `judge`'s verdicts on right results of models whose every decision is near a tie.

Each score has a twin that is from half a rounding to 64 roundings away. Usage: ties.py MISFOLD SEED
"""

import collections
import json
import subprocess
import sys
import tempfile

import jax
import jax.numpy as jnp
import misfold_jax
import numpy as np


def scores(x, hidden, output):
    return jnp.tanh(x @ hidden) @ output


def argmax(x, hidden, output, table):
    return table[jnp.argmax(scores(x, hidden, output), -1)] @ table.T


def top_k(x, hidden, output, table):
    values, chosen = jax.lax.top_k(scores(x, hidden, output), 2)
    return (jax.nn.softmax(values)[..., None] * table[chosen]).sum(1), chosen


def relu_gradient(x, hidden, output, table):
    def loss(hidden):
        y = scores(x, hidden, output)
        return (jax.nn.relu(y[:, :8] - y[:, 8:]) @ table[:8]).sum()

    return jax.grad(loss)(hidden)


def arguments(dtype, roundings, random):
    half = random.normal(size=(256, 8)) / 16
    twins = half * (1 + roundings * float(jnp.finfo(dtype).eps) * random.normal(size=half.shape))
    x, hidden, table = (random.normal(size=shape) for shape in ((32, 256), (256, 256), (16, 32)))
    return [jnp.asarray(a, dtype) for a in (x, hidden / 16, np.hstack([half, twins]), table)]


def main(misfold, seed):
    random = np.random.default_rng(int(seed))
    verdicts = collections.Counter()
    for model in map(jax.jit, (argmax, top_k, relu_gradient)):
        for dtype in (jnp.float32, jnp.bfloat16):
            for roundings in 2.0 ** np.arange(-1, 7):
                with tempfile.TemporaryDirectory() as folder:
                    case = misfold_jax.dump(model, *arguments(dtype, roundings, random), dir=folder)
                    run = subprocess.run([misfold, "judge", case, "--json"], stdout=-1, check=False)
                verdicts[json.loads(run.stdout)["verdict"]] += 1
    print(", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items())))


if __name__ == "__main__":
    main(*sys.argv[1:])
