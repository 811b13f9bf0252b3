"""Runs a model on ONNX Runtime's CPU provider."""

import contextlib
import ctypes
import math
import os
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnxruntime
from arrays import Array, dtype_of, soil_new_memory

VERSION = f"ONNX Runtime {onnxruntime.__version__}"
LEVELS = {"none": "DISABLE_ALL", "basic": "ENABLE_BASIC", "extended": "ENABLE_EXTENDED"}
# These quantise what the model does not, on purpose.
LOSSY = {"DoubleQDQPairsRemover", "WeightBiasQuantization"}
# The types that it cannot pass as NumPy's, with their numbers in ONNX.
UNUSUAL = {
    "tensor(bfloat16)": ("bf16", 16),
    "tensor(float8e4m3fn)": ("f8E4M3FN", 17),
    "tensor(float8e4m3fnuz)": ("f8E4M3FNUZ", 18),
    "tensor(float8e5m2)": ("f8E5M2", 19),
    "tensor(float8e5m2fnuz)": ("f8E5M2FNUZ", 20),
    "tensor(uint4)": ("ui4", 21),
    "tensor(int4)": ("i4", 22),
}
INFO, FATAL = 1, 4

soil_new_memory()


def start(model: bytes, options: dict[str, Any]) -> Any:
    settings = onnxruntime.SessionOptions()
    level = LEVELS.get(options.get("level", "all"), "ENABLE_ALL")
    settings.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, f"ORT_{level}")
    settings.intra_op_num_threads = int(options.get("threads", 1))
    settings.log_severity_level = INFO if options.get("log") else FATAL
    for name, value in options.items():
        if "." in name:
            settings.add_session_config_entry(name, value)
    disabled = set(options.get("disable", "").split("+")) - {""}
    if options.get("lossy") != "1":
        disabled |= LOSSY
        settings.add_session_config_entry("session.qdq_matmulnbits_accuracy_level", "1")
    return onnxruntime.InferenceSession(
        model, settings, ["CPUExecutionProvider"], disabled_optimizers=disabled, enable_fallback=0
    )


def load(model: bytes) -> None:
    start(model, {"level": "none"})


def to_value(array: Array) -> Any:
    if f"tensor({array.dtype.name.replace('_', '')})" not in UNUSUAL:
        return onnxruntime.OrtValue.ortvalue_from_numpy(np.array(array))
    element, kind = UNUSUAL[f"tensor({array.dtype.name.replace('_', '')})"]
    value = onnxruntime.OrtValue.ortvalue_from_shape_and_type(array.shape, kind)
    data: Array = np.frombuffer(array.tobytes() + b"\0", np.uint8)
    if element.endswith("i4"):
        data = data[:-1:2] & 15 | data[1::2] << 4
    ctypes.memmove(value.data_ptr(), data.tobytes(), value.tensor_size_in_bytes())
    return value


def to_array(value: Any) -> Array:
    if value.data_type() not in UNUSUAL:
        return np.array(value.numpy())
    element, _ = UNUSUAL[value.data_type()]
    size = value.tensor_size_in_bytes()
    data = np.frombuffer(ctypes.string_at(value.data_ptr(), size) if size else b"", np.uint8)
    if element.endswith("i4"):
        data = np.stack([data & 15, data >> 4], 1).reshape(-1)[: math.prod(value.shape())]
    return data.view(dtype_of(element)).reshape(value.shape())


def run(model: bytes, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    session = start(model, options)
    if UNUSUAL.keys().isdisjoint(end.type for end in session.get_inputs() + session.get_outputs()):
        return [session.run(None, {f"in{i}": a for i, a in enumerate(s)}) for s in inputs]
    feeds = [{f"in{i}": to_value(a) for i, a in enumerate(arrays)} for arrays in inputs]
    return [[to_array(value) for value in session.run_with_ort_values(None, f)] for f in feeds]


def run_source(options: dict[str, Any]) -> str:
    """As a user would run it, for a reproducer."""
    lines = ["import onnxruntime as ort", "", "options = ort.SessionOptions()"]
    if options.get("level") in LEVELS:
        level = LEVELS[options["level"]]
        lines += [f"options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_{level}"]
    if "threads" in options:
        lines += [f"options.intra_op_num_threads = {int(options['threads'])}"]
    lines += [
        f"options.add_session_config_entry{item!r}" for item in options.items() if "." in item[0]
    ]
    return (
        "\n".join(lines)
        + """
session = ort.InferenceSession(make_model().SerializeToString(), options)
results = session.run(None, {f"in{i}": a for i, a in enumerate(args)})
"""
    )


@contextlib.contextmanager
def log_optimisers() -> Iterator[dict[str, bool]]:
    """Afterwards, the dictionary says of each optimiser that ran whether it changed the graph."""
    changes: dict[str, bool] = {}
    usual = os.dup(2)
    with open(os.memfd_create("log"), "rb") as log:
        os.dup2(log.fileno(), 2)
        try:
            yield changes
        finally:
            os.dup2(usual, 2)
            os.close(usual)
        log.seek(0)
        for name, changed in re.findall(rb"GraphTransformer (\w+) modified: (.)", log.read()):
            changes[name.decode()] = changes.get(name.decode()) or changed == b"1"
