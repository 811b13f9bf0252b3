"""TOSA's reference model as a worker: target. docs/conformance.md has the command.

It needs the package tosa-tools. A case that misfold calls defined and the model calls
unpredictable or an error is a finding, as a wrong result is.
"""

import importlib.metadata
import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tosa_tools
from tosa_tools import tosa_reference_model as model

sys.path.insert(0, str(Path(__file__).parent.parent / "oracles" / "run"))
import arrays
import protocol

TRANSLATE = Path(tosa_tools.__path__[0], "bin", "tosa-translate")


def serialise(text):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "graph.tosa")
        command = [TRANSLATE, "--mlir-disable-threading", "--serialize", "-", "-o", output]
        done = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
        if done.returncode:
            raise ValueError(f"not serialised: {done.stderr.splitlines()[0]}")
        return output.read_bytes()


def result_types(text):
    results = re.search(r"func\.func @main\(.*\) -> (.*) \{", text).group(1)
    for sizes, element in re.findall(r"tensor<((?:\d+x)*)(\w+)>", results):
        yield arrays.dtype_of(element), [int(size) for size in sizes.split("x")[:-1]]


def run(text, options, inputs):
    graph, answers = serialise(text), []
    for arguments in inputs:
        given = [np.frombuffer(a.tobytes(), np.uint8) for a in arguments]
        outputs, status = model.run(graph, given)
        if status != model.GraphStatus.TOSA_VALID:
            raise ValueError(f"the reference model says {status.name}")
        answers.append(
            [
                np.frombuffer(output.tobytes(), dtype, math.prod(shape)).reshape(shape)
                for output, (dtype, shape) in zip(outputs, result_types(text), strict=True)
            ]
        )
    return answers


os.environ["OMP_NUM_THREADS"] = "1"
answers = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
version = importlib.metadata.version("tosa-tools")
protocol.write(answers, {"protocol": 1, "engine": f"tosa-tools {version}"}, [])
protocol.answer_requests(answers, {"run": run})
