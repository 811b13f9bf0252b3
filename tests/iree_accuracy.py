"""Measures IREE's f32 functions, for the numerics in oracles/engines/iree/iree.c.

Run it with IREE's Python. It prints the worst error in ULP over 20,000 random arguments of either
sign, for each range of their exponents.
"""

import math

import numpy as np
from iree import compiler, runtime

UNARY = {"rsqrt": lambda x: 1 / np.sqrt(x), "erf": np.vectorize(math.erf)}
for name in ("exp", "exp2", "expm1", "log", "log2", "log1p", "sqrt", "cbrt"):
    UNARY[name] = getattr(np, name)
for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh"):
    UNARY[name], UNARY["a" + name] = getattr(np, name), getattr(np, "arc" + name)
BINARY = {"powf": np.power, "atan2": np.arctan2}
EXPONENTS = [(-120, -10), (-10, -2), (-2, 2), (2, 7), (7, 24), (24, 127)]
COUNT, TYPE = 20000, "tensor<?xf32>"

text = "".join(
    f"func.func @{name}(%x: {TYPE}, %y: {TYPE}) -> {TYPE} {{\n"
    f"  %r = math.{name} %x{', %y' * (name in BINARY)} : {TYPE}\n  return %r : {TYPE}\n}}\n"
    for name in UNARY | BINARY
)
compiled = compiler.compile_str(
    text, target_backends=["llvm-cpu"], extra_args=["--iree-llvmcpu-target-cpu=host"]
)
module = runtime.load_vm_flatbuffer(compiled, driver="local-sync")
random = np.random.default_rng(0)
np.seterr(all="ignore")
print("".ljust(6), *(f"{low}..{high}".rjust(9) for low, high in EXPONENTS))
for name, function in (UNARY | BINARY).items():
    worst = []
    for low, high in EXPONENTS:
        x = (2 ** random.uniform(low, high, COUNT) * random.choice([-1, 1], COUNT)).astype("f4")
        y = random.uniform(-4, 4, COUNT).astype("f4")
        true = function(*(a.astype("f8") for a in (x, y)[: 1 + (name in BINARY)]))
        normal = np.isfinite(true.astype("f4")) & (abs(true) > np.finfo("f4").tiny)
        errors = abs(module[name](x, y).to_host() - true) / np.spacing(abs(true).astype("f4"))
        worst.append(np.where(np.isnan(errors), np.inf, errors)[normal].max(initial=0))
    print(name.ljust(6), *(f"{ulps:9.3g}" for ulps in worst))
