"""Runs a model on OpenVINO's CPU plugin."""

import functools
import importlib
import sys
from typing import Any

import numpy as np
from arrays import Array

# Its converter is not needed, and sends telemetry as it is imported.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
openvino = importlib.import_module("openvino")

VERSION = f"OpenVINO {openvino.__version__.partition('-')[0]}"
SNIPPETS = {"on": "ENABLE", "off": "DISABLE", "always": "IGNORE_CALLBACK"}


@functools.cache
def core() -> Any:
    return openvino.Core()


def compile_for_cpu(graph: Any, options: dict[str, Any]) -> Any:
    settings = {
        "INFERENCE_PRECISION_HINT": "f32",
        "EXECUTION_MODE_HINT": "ACCURACY",
        "INFERENCE_NUM_THREADS": options.get("threads", "1"),
        "ENABLE_CPU_PINNING": False,
        "SNIPPETS_MODE": SNIPPETS[options.get("snippets", "on")],
    }
    return core().compile_model(graph, "CPU", settings)


def load(model: bytes) -> None:
    core().read_model(model, b"")


def run(model: bytes, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    graph = core().read_model(model, b"")
    ports = graph.inputs
    places = [next(int(n[2:]) for n in port.names if n.startswith("in")) for port in ports]
    if options.get("shapes") == "dynamic":
        ranks = {i: port.partial_shape.rank for i, port in enumerate(ports)}
        graph.reshape({i: openvino.PartialShape.dynamic(rank) for i, rank in ranks.items()})
    reference = options.get("kernels") == "reference"
    request = None if reference else compile_for_cpu(graph, options).create_infer_request()
    answers = []
    for arrays in inputs:
        given = [openvino.Tensor(np.array(arrays[place])) for place in places]
        if request:
            request.set_input_tensors(dict(enumerate(given)))
            request.infer()
            results = request.output_tensors
        else:
            results = [openvino.Tensor(port.element_type, [0]) for port in graph.outputs]
            if not graph.evaluate(results, given):
                raise NotImplementedError("an op has no reference kernel")
        answers.append([result.data.copy() for result in results])
    return answers
