"""Runs a model on OpenVINO's CPU plugin."""

import functools
import importlib
import sys
from typing import Any

import numpy as np
import onnx
from arrays import Array, dtype_of, soil_new_memory

# Its converter is not needed, and sends telemetry as it is imported.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
openvino = importlib.import_module("openvino")

VERSION = f"OpenVINO {openvino.__version__.partition('-')[0]}"
SNIPPETS = {"on": "ENABLE", "off": "DISABLE", "always": "IGNORE_CALLBACK"}

soil_new_memory()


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
    """Its own reader takes types that ONNX forbids."""
    onnx.checker.check_model(model, full_check=True)
    core().read_model(model, b"")


def to_tensor(array: Array) -> Any:
    """Two elements of 4 bits share a byte, the first in its low half."""
    if not array.dtype.name.endswith("int4"):
        return openvino.Tensor(np.array(array))
    kind = openvino.Type.u4 if array.dtype.name == "uint4" else openvino.Type.i4
    tensor = openvino.Tensor(kind, openvino.Shape(array.shape))
    halves = np.frombuffer(array.tobytes() + b"\0", np.uint8) & 15
    tensor.data.view(np.uint8)[:] = halves[:-1:2] | halves[1::2] << 4
    return tensor


def to_array(tensor: Any) -> Array:
    element = {"u4": "ui4", "i4": "i4"}.get(tensor.element_type.get_type_name())
    if not element:
        return np.array(tensor.data)
    pairs = tensor.data.view(np.uint8)
    halves = np.stack([pairs & 15, pairs >> 4], 1).reshape(-1)[: tensor.size]
    return halves.view(dtype_of(element)).reshape(list(tensor.shape))


def run(model: bytes, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    graph = core().read_model(model, b"")
    ports = graph.inputs
    places = [next(int(n[2:]) for n in port.names if n.startswith("in")) for port in ports]
    if options.get("shapes") == "dynamic":
        ranks = {i: port.partial_shape.rank for i, port in enumerate(ports)}
        graph.reshape({i: openvino.PartialShape.dynamic(rank) for i, rank in ranks.items()})
    reference = options.get("kernels") == "reference"
    request = None if reference else compile_for_cpu(graph, options).create_infer_request()
    if request and options.get("shapes") == "dynamic" and len(inputs) == 1:
        # A kernel may keep a value from an earlier run, and a reduced case has only one.
        doubled = [a + a if a.dtype.kind == "f" else a for a in inputs[0]]
        request.set_input_tensors(dict(enumerate(to_tensor(doubled[place]) for place in places)))
        try:
            request.infer()
        except RuntimeError:
            request = compile_for_cpu(graph, options).create_infer_request()
    answers = []
    for arrays in inputs:
        given = [to_tensor(arrays[place]) for place in places]
        if request:
            request.set_input_tensors(dict(enumerate(given)))
            request.infer()
            results = request.output_tensors
        else:
            results = [openvino.Tensor(port.element_type, [0]) for port in graph.outputs]
            if not graph.evaluate(results, given):
                raise NotImplementedError("an op has no reference kernel")
        answers.append([to_array(result) for result in results])
    return answers


def run_source(options: dict[str, Any]) -> str:
    """As a user would run it, for a reproducer."""
    dynamic = """\
graph.reshape({p: ov.PartialShape.dynamic(p.partial_shape.rank) for p in graph.inputs})
"""
    return f"""\
import sys

sys.modules["openvino.tools.ovc"] = None  # The converter, which sends telemetry, is not needed.
import openvino as ov

graph = ov.Core().read_model(make_model().SerializeToString(), b"")
{dynamic if options.get("shapes") == "dynamic" else ""}\
compiled = ov.compile_model(graph, "CPU", {{"INFERENCE_PRECISION_HINT": "f32"}})
names = {{name for port in graph.inputs for name in port.names}}
results = compiled({{f"in{{i}}": a for i, a in enumerate(args) if f"in{{i}}" in names}})
"""
