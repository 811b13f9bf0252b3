"""Measures an ONNX engine's functions, for the numerics in oracles/engines/onnx.

Usage: ENGINE'S_PYTHON tests/onnx/accuracy.py ENGINE [f4|f8]. For each range of exponents, it
prints the worst error over 20,000 random arguments of either sign: in ULP of the true result, and
after the slash in ULP of 1. It leaves out a function that is always within 2 ULP.
"""

import importlib
import math
import os
import pathlib
import sys

import numpy as np
from onnx import helper

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
oracles = pathlib.Path(__file__).parents[1] / "oracles"
sys.path += [str(oracles / "run"), str(oracles / "engines" / "onnx")]
engine = importlib.import_module(f"{sys.argv[1]}_engine")
dtype = np.dtype(sys.argv[2] if len(sys.argv) > 2 else "f4")

erfc = np.vectorize(math.erfc)
FUNCTIONS = {
    "Erf": np.vectorize(math.erf),
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "Softplus": lambda x: np.logaddexp(x, 0),
    "Gelu": lambda x: x * erfc(-x.astype("f8") / math.sqrt(2)) / 2,
    "Elu": lambda x: np.where(x > 0, x, np.expm1(x)),
    "Mish": lambda x: x * np.tanh(np.logaddexp(x, 0)),
    "Reciprocal": lambda x: 1 / x,
    "Pow": np.power,
    "Div": np.divide,
}
for name in ("exp", "log", "sqrt"):
    FUNCTIONS[name.title()] = getattr(np, name)
for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh"):
    FUNCTIONS[name.title()], FUNCTIONS["A" + name] = getattr(np, name), getattr(np, "arc" + name)
EXPONENTS = [(-120, -10), (-10, -2), (-2, 2), (2, 4), (4, 7), (7, 24), (24, 127)]
COUNT = 20000

random = np.random.default_rng(0)
np.seterr(all="ignore")
print("".ljust(10), *(f"{low}..{high}".rjust(17) for low, high in EXPONENTS))
for name, function in FUNCTIONS.items():
    names = ["in0", "in1"][: 1 + (name in ("Pow", "Div"))]
    kind = helper.np_dtype_to_tensor_dtype(dtype)
    *ins, out = (helper.make_tensor_value_info(n, kind, [COUNT]) for n in [*names, "out"])
    graph = helper.make_graph([helper.make_node(name, names, ["out"])], name, ins, [out])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    sets = []
    for low, high in EXPONENTS:
        x = 2 ** random.uniform(low, high, COUNT) * random.choice([-1, 1], COUNT)
        sets.append([a.astype(dtype) for a in (x, random.uniform(-4, 4, COUNT))][: len(names)])
    try:
        results = engine.run(model.SerializeToString(), {}, sets)
    except Exception:  # noqa: BLE001 - each engine has errors of its own
        continue
    worst = []
    for arrays, (result,) in zip(sets, results, strict=True):
        true = function(*(a.astype(np.longdouble) for a in arrays))
        normal = np.isfinite(true.astype(dtype)) & (abs(true) > np.finfo(dtype).tiny)
        errors = np.nan_to_num(abs(result - true), nan=np.inf)[normal]
        units = np.spacing(abs(true[normal]).astype(dtype)), np.finfo(dtype).eps
        worst.append([float((errors / unit).max(initial=0)) for unit in units])
    if max(ulps for ulps, _ in worst) > 2:
        print(name.ljust(10), *(f"{a:.3g}/{b:.2g}".rjust(17) for a, b in worst))
