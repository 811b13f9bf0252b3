"""Plants an error in one layer of a model at a time, and sees what `diff --stepwise` makes of it.

For each layer it tries the errors in turn until one is missed. A layer is a dot, the rsqrt of a
normalisation or the tanh of a GELU, and its results are multiplied by 1 + ERROR. XLA really
compiles the faulty module: this file also stands in for the engine's Python, and edits each module
on its way in. Run it with a Python that has jaxlib.
"""

import argparse
import json
import os
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

LAYER = re.compile(
    r"^ *(%\w+) = stablehlo\.(?:dot_general|rsqrt|tanh) .*(tensor<\w+>)(?: loc\(.*)?$", re.MULTILINE
)


def planted(text, layer, error):
    if not LAYER.search(text):  # misfold's probe of the engine
        return text
    found = list(LAYER.finditer(text))[layer]
    name, kind = found.groups()
    lines = [
        found[0].replace(name, "%right", 1),
        f"%factor = stablehlo.constant dense<{1 + error:.9e}> : {kind}",
        f"{name} = stablehlo.multiply %right, %factor : {kind}",
    ]
    return text[: found.start()] + "\n".join(lines) + text[found.end() :]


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
            [misfold, "diff", case, "--stepwise", "--target", "xla", "--json"],
            env=os.environ | {"MISFOLD_XLA_PYTHON": str(engine)},
            stdout=subprocess.PIPE,
            check=False,
        ).stdout
    return json.loads(output)["targets"][0]


def main(misfold, case, errors, layers):
    text = Path(case).read_text()
    for layer, found in enumerate(LAYER.finditer(text)):
        if layers and layer not in layers:
            continue
        line = text.count("\n", 0, found.start()) + 1
        outcomes = []
        for error in errors:
            shown = diff(misfold, case, layer, float(error))
            caught = shown["verdict"] in ("miscompile", "suspect")
            place = "located" if shown.get("line") == line else f"put on line {shown.get('line')}"
            outcomes.append(f"{error} {place if caught else 'missed'}")
            if not caught:
                break
        print(f"line {line}: {', '.join(outcomes)}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(int(sys.argv[2]), float(sys.argv[3]))
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("misfold")
        parser.add_argument("case")
        parser.add_argument("errors", nargs="+", metavar="error")
        parser.add_argument("--layers", nargs="+", type=int, help="only these, counted from 0")
        main(**vars(parser.parse_args()))
