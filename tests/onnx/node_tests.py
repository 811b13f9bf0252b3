"""Judges the expected outputs of ONNX's own node tests, and lists those that do not pass by cause.

    python tests/onnx/node_tests.py build/misfold [--least 0.95] [--keep DIR] [PART_OF_A_NAME ...]

It needs a Python with onnx. A test counts if it has only numeric tensors and the default domain. It
passes if misfold permits every expected element, and leaves none of them open.
"""

import argparse
import collections
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import warnings

import numpy
import onnx
from onnx.backend.test.loader import load_model_tests


def nodes_of(graph):
    for node in graph.node:
        yield node
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from nodes_of(attribute.g)


def counts(test):
    graph = test.model.graph
    return all(
        value.type.HasField("tensor_type")
        and value.type.tensor_type.elem_type != onnx.TensorProto.STRING
        for value in [*graph.input, *graph.output]
    ) and all(node.domain in ("", "ai.onnx") for node in nodes_of(graph))


def save(path, value):
    """A type that NumPy lacks is saved as its bits."""
    if isinstance(value, onnx.TensorProto):
        value = onnx.numpy_helper.to_array(value)
    array = numpy.asarray(value)
    if array.dtype.type.__module__ != "numpy":
        array = array.view(f"V{array.itemsize}")
    numpy.save(path, array)


def cause_under(latitude, command):
    run = subprocess.run(
        [*command, "--latitude", latitude], capture_output=True, text=True, check=False
    )
    if not run.stdout.startswith("{"):
        message = run.stderr.partition("\n")[0].partition("error: ")[2]
        return "not read: " + (message or f"exit status {run.returncode}")
    answer = json.loads(run.stdout)
    _, opened, why = answer.get("opened_by", "").partition(", because ")
    if answer["verdict"] == "miscompile":
        return "an expected element is not permitted"
    if opened:
        return f"an element is open, because {why}"
    if answer["verdict"] != "agree" or answer["unchecked"]:
        return re.sub(r" in result \d+", "", answer["reason"])
    return None


def cause_of_failure(misfold, test, folder):
    """The strict latitude permits less, and so checks what the relaxed one cannot."""
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(test.model, folder / "model.onnx")
    for inputs, outputs in test.data_sets:
        command = [misfold, "judge", folder / "model.onnx", "--json", "--jobs", "1"]
        for flag, values in (("input", inputs), ("observed", outputs)):
            for index, value in enumerate(values):
                save(folder / f"{flag}{index}.npy", value)
                command += [f"--{flag}", folder / f"{flag}{index}.npy"]
        cause = cause_under("relaxed", command)
        if cause and ("not permitted" in cause or cause_under("strict", command)):
            return cause
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("misfold")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--least", type=float, default=0.95, help="the share that must pass")
    parser.add_argument("--keep", help="the folder to write the tests to")
    options = parser.parse_intermixed_args()
    warnings.simplefilter("ignore")
    tests = [
        test
        for test in load_model_tests(kind="node")
        if counts(test) and any(part in test.name for part in options.names or [""])
    ]
    causes = collections.defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for test in tests:
            folder = pathlib.Path(options.keep or scratch, test.name)
            cause = cause_of_failure(options.misfold, test, folder)
            if cause:
                causes[cause].append(test.name.removeprefix("test_"))
    for cause, names in sorted(causes.items(), key=lambda item: -len(item[1])):
        print(f"{len(names):4}  {cause}\n      {' '.join(names)}")
    passed = len(tests) - sum(map(len, causes.values()))
    print(f"onnx {onnx.__version__}: {passed} of {len(tests)} pass ({passed / len(tests):.1%})")
    return passed < options.least * len(tests)


if __name__ == "__main__":
    sys.exit(main())
