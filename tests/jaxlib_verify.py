"""Reads MLIR modules between `// -----` lines on stdin, and has jaxlib parse and verify each.

Prints one line per module: `ok`, or jaxlib's complaint.
"""

import importlib
import sys


def main() -> None:
    ir = importlib.import_module("jaxlib.mlir.ir")
    registry = ir.DialectRegistry()
    importlib.import_module("jaxlib.mlir._mlir_libs._jax_mlir_ext").register_dialects(registry)
    context = ir.Context()
    context.append_dialect_registry(registry)
    context.allow_unregistered_dialects = True
    for name in ("stablehlo", "chlo", "sdy"):
        importlib.import_module(f"jaxlib.mlir.dialects.{name}").register_dialect(context)
    importlib.import_module("jaxlib.mlir.dialects.mhlo").register_mhlo_dialect(context)
    context.load_all_available_dialects()
    for text in sys.stdin.read().split("// -----\n")[:-1]:
        try:
            ir.Module.parse(text, context)
            print("ok")
        except ir.MLIRError as error:
            print(" ".join(str(error).split())[:400])


if __name__ == "__main__":
    main()
