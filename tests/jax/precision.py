"""Judges matmuls whose operands were rounded as an accelerator rounds them.

Its arguments are the misfold command and the depths to try.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import jax
import jax.numpy as jnp
import misfold_jax
import numpy as np


def verdict(misfold, case, observed, latitude):
    command = [misfold, "judge", case, "--observed", observed, "--latitude", latitude, "--json"]
    shown = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    return shown["verdict"] + ("+hint" if "highest" in shown.get("hint", "") else "")


def main(misfold, depth, folder):
    random = np.random.default_rng(depth)
    x, w = (random.normal(size=shape).astype(np.float32) for shape in [(32, depth), (depth, 32)])
    usual = misfold_jax.dump(jnp.matmul, x, w, dir=folder / "usual")
    highest = misfold_jax.dump(jnp.matmul, x, w, precision="highest", dir=folder / "highest")
    # The results stand for those of another device.
    usual.write_text(usual.read_text().replace(" on cpu", ""))
    for name, fraction_bits, latitude in [("tf32", 10, "gpu"), ("bf16", 7, "tpu")]:
        observed = folder / f"{name}.npy"
        np.save(
            observed, jnp.matmul(*(jax.lax.reduce_precision(a, 8, fraction_bits) for a in (x, w)))
        )
        print(
            f"{depth} {name}: relaxed {verdict(misfold, usual, observed, 'relaxed')},",
            f"{latitude} {verdict(misfold, usual, observed, latitude)},",
            f"highest {verdict(misfold, highest, observed, latitude)}",
        )


if __name__ == "__main__":
    for depth in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            main(sys.argv[1], int(depth), Path(folder))
