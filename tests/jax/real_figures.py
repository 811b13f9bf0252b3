"""Measures `judge` on a model of real_models.py: on right results, or with each bug in turn.

BUILD is a build folder. For `bugs` it must have the target bench-verdicts too.
"""

import argparse
import collections
import json
import subprocess
import tempfile
from pathlib import Path

import jax
import misfold_jax
import numpy as np
import real_models


def judge(build, function, arguments, folder):
    case = misfold_jax.dump(function, *arguments, dir=folder)
    command = [build / "misfold", "judge", case, "--json", "--jobs", "1"]
    return case, json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def right(options, folder):
    function = jax.jit(real_models.MODELS[options.model][0])
    for seed in range(options.seed, options.seed + 10):
        _, arguments = real_models.load(options.model, options.dtype, seed)
        verdict = judge(options.build, function, arguments, folder)[1]
        print(f"seed {seed}: {verdict['verdict']}, resolution {verdict['resolution']}", flush=True)


def movement(function, bug, arguments):
    """How far the bug moves the f64 result that it moves most, against that result's size."""
    with jax.enable_x64():
        wide = jax.tree.map(lambda x: x if x.dtype.kind == "i" else np.float64(x), arguments)
        pairs = zip(
            jax.tree.leaves(function(*wide)),
            jax.tree.leaves(real_models.planted(function, bug)(*wide)),
            strict=True,
        )
        return max(float(abs(wrong - good).mean() / abs(good).mean()) for good, wrong in pairs)


def bugs(options, folder):
    """Each faulty model runs op by op, so that nothing is compiled again."""
    function, arguments = real_models.load(options.model, options.dtype, options.seed)
    case, verdict = judge(options.build, function, arguments, folder)
    print(f"with no bug: {verdict['verdict']}, resolution {verdict['resolution']}", flush=True)
    placed = jax.device_put(arguments)
    counts = collections.Counter()
    command = [options.build / "bench-verdicts", case]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as verdicts:
        for bug in real_models.bugs(function, arguments):
            kind = bug.split(":")[1]
            if kind == "25%" and options.dtype == "f32":
                continue
            results = jax.tree.leaves(real_models.planted(function, bug)(*placed))
            np.savez(folder / "wrong.npz", *results)
            print(folder / "wrong.npz", file=verdicts.stdin, flush=True)
            outcome = verdicts.stdout.readline().strip() or "failed"
            if outcome == "accepted":
                # A bug that only scales by 0.1% cannot move anything by much more.
                small = kind == "0.1%" and verdict["resolution"] > 0.01
                moved = 0 if small else movement(function, bug, arguments) / verdict["resolution"]
                outcome = "MISSED" if moved >= 10 else "below ten times the resolution"
                if moved:
                    print(f"{bug} is accepted, and moves the result by {moved:.2g} resolutions")
            counts[kind, outcome] += 1
    for (kind, outcome), count in sorted(counts.items()):
        print(f"{kind}: {count} {outcome}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("figure", choices=("right", "bugs"))
    parser.add_argument("model", choices=real_models.MODELS)
    parser.add_argument("--dtype", choices=real_models.DTYPES, default="f32")
    parser.add_argument("--seed", type=int, default=0)
    parsed = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        {"right": right, "bugs": bugs}[parsed.figure](parsed, Path(scratch))
