"""StableHLO's reference interpreter and passes, from jaxlib."""

import functools
import re
from typing import Any

import numpy as np
from arrays import Array, dtype_of, element_of
from jaxlib.mlir import ir, passmanager
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.dialects import chlo, mhlo, stablehlo


@functools.cache
def register_passes() -> None:
    stablehlo.register_stablehlo_passes()
    mhlo.register_mhlo_passes()


def new_context() -> Any:
    registry = ir.DialectRegistry()
    _jax_mlir_ext.register_dialects(registry)
    context = ir.Context()
    context.enable_multithreading(False)
    context.append_dialect_registry(registry)
    context.load_all_available_dialects()
    stablehlo.register_dialect(context)
    chlo.register_dialect(context)
    mhlo.register_mhlo_dialect(context)
    return context


def to_attribute(array: Array) -> Any:
    shape = "".join(f"{size}x" for size in array.shape)
    if array.size == 0:
        values = ""
    elif array.dtype == bool:
        values = str(array.tolist()).lower()
    else:
        values = f'"0x{array.tobytes().hex()}"'
    return ir.Attribute.parse(f"dense<{values}> : tensor<{shape}{element_of(array.dtype)}>")


def from_attribute(attribute: Any) -> Array:
    """The bindings expose only NumPy's own types as buffers, so this reads the printed form."""
    dtype, shape = dtype_of(str(attribute.type.element_type)), attribute.type.shape
    values = str(attribute).removeprefix("dense<").split(">")[0]
    if values.startswith('"'):
        return np.frombuffer(bytes.fromhex(values[3:-1]), dtype).reshape(shape)
    part = np.zeros(0, dtype).real.dtype

    def number(word: str) -> bytes:
        if word.startswith("0x"):
            return int(word, 16).to_bytes(part.itemsize, "little")
        value = word == "true" if word.isalpha() else float(word) if "." in word else int(word)
        return np.array(value, part).tobytes()

    flat = np.frombuffer(b"".join(map(number, re.findall(r"[-+.\w]+", values))), dtype)
    return np.resize(flat, shape)


def interpret(text: str, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    with new_context():
        module = ir.Module.parse(text)
        return [
            [from_attribute(r) for r in stablehlo.eval_module(module, [*map(to_attribute, s)])]
            for s in inputs
        ]


def transform(text: str, options: dict[str, Any], inputs: list[list[Array]]) -> str:
    """The module after options["pipeline"], in generic form."""
    register_passes()
    with new_context():
        module = ir.Module.parse(text)
        manager = passmanager.PassManager.parse(options["pipeline"])
        manager.enable_verifier(False)
        manager.run(module.operation)
        try:
            module.operation.verify()
        except ir.MLIRError as error:
            raise RuntimeError(f"INTERNAL: the passes left invalid IR: {error}") from error
        return str(module.operation.get_asm(print_generic_op_form=True))
