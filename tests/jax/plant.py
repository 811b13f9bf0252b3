"""Plants an error in one layer of a model at a time, and sees whether `diff` locates it.

An ERROR is `epsilon` (1e-3 more under a normalisation's root), `mask` (a causal mask off by one),
`transpose` (of a square kernel), or a number: the results of a dot, a convolution, an rsqrt or a
tanh are multiplied by 1 + ERROR. XLA really compiles the faulty module: this file also stands in
for the engine's Python, and edits each module on its way in. Run it with a Python that has jaxlib.
"""

import argparse
import json
import os
import random
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

OP = r"^ *(?P<name>%\w+) = stablehlo\.{}.*(?P<type>tensor<\w+>)(?: loc\((?P<place>#\w+)\))?$"
PLACES = {
    "epsilon": r"rsqrt (?P<x>%\w+)",
    "mask": r"compare +GE, (?P<x>%\w+),.*\((?P<index>tensor<(?P<n>\d+)x(?P=n)xi32>),",
    "transpose": r"(dot_general %\w+, %\w+, contracting_dims = \[1\] x \[0\].*"
    r", tensor<(?P<n>\d+)x(?P=n)x\w?f\d+>\)|convolution.*x(?P<k>[3-9])x(?P=k)x\w?f\d+>\))",
}


def places(text, error):
    pattern = PLACES.get(error, "(dot_general|convolution|rsqrt|tanh)")
    return list(re.finditer(OP.format(pattern), text, re.MULTILINE))


def wrong_lines(found, error):
    if error == "transpose":
        line = found[0].replace("[1] x [0]", "[1] x [1]")
        return [line.replace("x[o, i, 0, 1]", "x[o, i, 1, 0]")]
    if error in PLACES:
        kind, more = (found["index"], 1) if error == "mask" else (found["type"], "0.001")
        return [
            f"%more = stablehlo.constant dense<{more}> : {kind}",
            f"%wrong = stablehlo.add {found['x']}, %more : {kind}",
            re.sub(rf"(?<=[tE,] ){found['x']}\b", "%wrong", found[0], count=1),
        ]
    return [
        found[0].replace(found["name"], "%right", 1),
        f"%factor = stablehlo.constant dense<{1 + float(error):.9e}> : {found['type']}",
        f"{found['name']} = stablehlo.multiply %right, %factor : {found['type']}",
    ]


def planted(text, layer, error):
    """misfold's probe of the engine, or a start of the model, may not have the layer."""
    for found in places(text, error)[layer : layer + 1]:
        return text[: found.start()] + "\n".join(wrong_lines(found, error)) + text[found.end() :]
    return text


def layer_at(text, line):
    """The named scope of the op on a line, or else the line itself."""
    place = re.search(r"loc\((#\w+)\)$", text.splitlines()[line - 1]) if line else None
    scope = place and re.search(rf'^{place[1]} = loc\("[^"/]*/([^"]+)/', text, re.MULTILINE)
    return scope[1] if scope else line


def serve(layer, error):
    oracles = Path(__file__).parents[2] / "oracles"
    workers = oracles / "engines" / "xla"
    sys.path[:0] = [str(workers), str(oracles / "run")]
    import xla_engine

    honest = xla_engine.compile_module
    xla_engine.compile_module = lambda text, options: honest(planted(text, layer, error), options)
    runpy.run_path(str(workers / "jaxlib_worker.py"), run_name="__main__")


def diff(misfold, case, layer, error):
    with tempfile.TemporaryDirectory() as folder:
        engine = Path(folder) / "python"
        command = [
            sys.executable,
            "-B",
            os.path.abspath(__file__),
            "--serve",
            str(layer),
            str(error),
        ]
        engine.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
        engine.chmod(0o755)
        output = subprocess.run(
            [misfold, "diff", case, "--target", "xla", "--json", "--jobs", "1"],
            env=os.environ | {"MISFOLD_XLA_PYTHON": str(engine)},
            stdout=subprocess.PIPE,
            check=False,
        ).stdout
    return json.loads(output)["targets"][0]


def main(misfold, case, errors, layers, sample):
    text = Path(case).read_text()
    for error in errors:
        found = list(enumerate(places(text, error)))
        if sample:
            found = sorted(random.Random(error).sample(found, min(sample, len(found))))
        for layer, op in found:
            if layers and layer not in layers:
                continue
            line = text.count("\n", 0, op.start()) + 1
            shown = diff(misfold, case, layer, error)
            if shown["verdict"] not in ("miscompile", "suspect"):
                outcome = f"missed: {shown['verdict']}"
            elif layer_at(text, shown.get("line")) == layer_at(text, line):
                outcome = "located"
            else:
                outcome = f"put in {layer_at(text, shown.get('line'))}"
            print(f"{layer_at(text, line)}, line {line}: {error} {outcome}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(int(sys.argv[2]), sys.argv[3])
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("misfold")
        parser.add_argument("case")
        parser.add_argument("errors", nargs="+", metavar="error")
        parser.add_argument("--layers", nargs="+", type=int, help="only these, counted from 0")
        parser.add_argument("--sample", type=int, help="only so many layers for each error")
        main(**vars(parser.parse_args()))
