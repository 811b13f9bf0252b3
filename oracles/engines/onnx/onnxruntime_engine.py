"""Runs a model on ONNX Runtime's CPU provider."""

import contextlib
import os
import re
from collections.abc import Iterator
from typing import Any

import onnxruntime
from arrays import Array

VERSION = f"ONNX Runtime {onnxruntime.__version__}"
LEVELS = {"none": "DISABLE_ALL", "basic": "ENABLE_BASIC", "extended": "ENABLE_EXTENDED"}
# These quantise what the model does not, on purpose.
LOSSY = {"DoubleQDQPairsRemover", "WeightBiasQuantization"}
INFO, FATAL = 1, 4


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


def run(model: bytes, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    session = start(model, options)
    return [session.run(None, {f"in{i}": a for i, a in enumerate(arrays)}) for arrays in inputs]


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
