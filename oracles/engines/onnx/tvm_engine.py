"""Compiles a model with TVM for the CPU, and runs it."""

import contextlib
import io
import warnings
from typing import Any

import numpy as np
import onnx
import tvm
from arrays import Array
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

VERSION = f"TVM {tvm.__version__}"
GRAPH_PASSES = (
    "CanonicalizeBindings",
    "EliminateCommonSubexpr",
    "CombineParallelMatmul",
    "AdjustMatmulOrder",
    "RemoveRedundantReshape",
    "DeadCodeElimination",
)


def convert(model: bytes) -> Any:
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        module = from_onnx(onnx.load_model_from_string(model))
    return relax.transform.DecomposeOpsForInference()(module)


def load(model: bytes) -> None:
    """Its own reader takes types that ONNX forbids."""
    onnx.checker.check_model(model, full_check=True)
    convert(model)


def as_array(result: Any) -> Array:
    """What Shape gives is a tuple of integers."""
    return np.asarray(result.numpy() if hasattr(result, "numpy") else np.array(result, np.int64))


def passes_for(options: dict[str, Any]) -> list[str]:
    names = list(GRAPH_PASSES) if options.get("simplify") == "1" else []
    names += ["LegalizeOps", "FoldConstant"] if options.get("fold") == "1" else []
    if options.get("fuse") == "1":
        names += ["LegalizeOps", "AnnotateTIROpPattern", "FuseOps", "FuseTIR"]
    return names


def run(model: bytes, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    target = {"kind": "llvm"}
    if options.get("cpu") == "host":
        target["mcpu"] = tvm.target.codegen.llvm_get_system_cpu()
    module = convert(model)
    for name in passes_for(options):
        module = getattr(relax.transform, name)()(module)
    machine = relax.VirtualMachine(tvm.compile(module, tvm.target.Target(target)), tvm.cpu())
    several = len(onnx.load_model_from_string(model).graph.output) > 1
    answers = []
    for arrays in inputs:
        results = machine["main"](*(tvm.runtime.tensor(np.array(array)) for array in arrays))
        answers.append([as_array(result) for result in (results if several else [results])])
    return answers


def run_source(options: dict[str, Any]) -> str:
    """As a user would run it, for a reproducer."""
    names = ["DecomposeOpsForInference", *passes_for(options)]
    passes = "\n".join(f"module = relax.transform.{name}()(module)" for name in names)
    return f"""\
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

module = from_onnx(make_model())
{passes}
machine = relax.VirtualMachine(tvm.compile(module, "llvm"), tvm.cpu())
answer = machine["main"](*map(tvm.runtime.tensor, args))
results = [r.numpy() for r in ([answer] if hasattr(answer, "numpy") else answer)]
"""
