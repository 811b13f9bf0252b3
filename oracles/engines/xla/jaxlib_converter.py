"""Turns a file on standard input into StableHLO text, or prints why not and exits with 1."""

import re
import struct
import sys
from typing import Any

from jaxlib import _hlo, _jax
from jaxlib.mlir import ir, passmanager
from jaxlib.mlir.dialects import sdy, stablehlo
from stablehlo_engine import new_context

# Of mlir_module_serialized, in the table Exported of JAX's serialization.fbs.
MODULE_FIELD = 13


def major_to_minor(op: Any, name: str, rank: int) -> list[int]:
    if name not in op.attributes or rank < 2:
        return [*range(rank)]
    return [int(d) for d in re.findall(r"\d+", str(op.attributes[name]).split(">")[0])][::-1]


def transposed(value: Any, order: list[int]) -> Any:
    return value if order == sorted(order) else stablehlo.transpose(value, order)


def without_bitcast(op: Any) -> Any:
    """A bitcast reads the same memory under another shape and layout."""
    source, result = op.operands[0], op.results[0].type
    stored = transposed(source, major_to_minor(op, "source_layout", source.type.rank))
    order = major_to_minor(op, "result_layout", result.rank)
    shape = [result.shape[d] for d in order]
    value = stablehlo.reshape(ir.RankedTensorType.get(shape, source.type.element_type), stored)
    if value.type.element_type != result.element_type:
        value = stablehlo.bitcast_convert(
            ir.RankedTensorType.get(shape, result.element_type), value
        )
    return transposed(value, [order.index(d) for d in range(result.rank)])


def without_fusion(op: Any) -> list[Any]:
    block = op.regions[0].blocks[0]
    *inner, end = block.operations
    for argument, operand in zip(block.arguments, op.operands, strict=True):
        argument.replace_all_uses_with(operand)
    for each in inner:
        each.move_before(op)
    return [*end.operands]


def undo_scheduling(parent: Any) -> None:
    """No compiler takes fusions, copies or bitcasts as its input, so they become plain ops."""
    for op in [o.operation for r in parent.regions for b in r.blocks for o in b.operations]:
        undo_scheduling(op)
        with ir.InsertionPoint(op), op.location:
            if op.name == "mhlo.fusion":
                values = without_fusion(op)
            elif op.name == "mhlo.bitcast":
                values = [without_bitcast(op)]
            elif op.name == "mhlo.copy":
                values = [*op.operands]
            else:
                for name in ("result_layout", "xla_shape"):
                    if name in op.attributes:
                        del op.attributes[name]
                continue
        for result, value in zip(op.results, values, strict=True):
            result.replace_all_uses_with(value)
        op.erase()


def read_hlo(file: bytes) -> Any:
    text = file.decode(errors="replace")
    refusals = {
        # XLA's parser would make up the values.
        r"constant\(\{\.\.\.\}\)": "this constant's values were left out; dump the module with "
        "--xla_dump_large_constants=true, or print it with print_large_constants",
        r"\{[\d,]*:T\([^=\n]* bitcast\(": "misfold does not read a bitcast of a tiled layout",
    }
    for pattern, why in refusals.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.start()) + 1
            column = found.start() - text.rfind("\n", 0, found.start())
            raise ValueError(f"{line}:{column}: error: {why}")
    proto = _hlo.hlo_module_from_text(text).as_serialized_hlo_module_proto()
    module = ir.Module.parse(_jax.mlir.xla_computation_to_mlir_module(_hlo.XlaComputation(proto)))
    undo_scheduling(module.operation)
    passmanager.PassManager.parse("builtin.module(symbol-dce)").run(module.operation)
    return module


def read_bytecode(file: bytes) -> Any:
    # This says what is wrong with a file, which the reader of portable artifacts does not.
    try:
        module = ir.Module.parse(file)
    except ir.MLIRError:
        if b"vhlo\0" not in file:
            raise
    if b"vhlo\0" in file:
        module = _jax.mlir.deserialize_portable_artifact(file, ir.Context.current)
    return module


def read_export(file: bytes) -> Any:
    """JAX's own reader needs jax and flatbuffers, and the types of the user's pytrees."""

    def number(kind: str, offset: int) -> int:
        return int(struct.unpack_from("<" + kind, file, offset)[0])

    table = number("I", 0)
    field = table + number("H", table - number("i", table) + 4 + 2 * MODULE_FIELD)
    vector = field + number("I", field)
    artifact = file[vector + 4 :][: number("I", vector)]
    if len(artifact) != number("I", vector) or not artifact.startswith(b"ML\xefR"):
        raise ValueError("it is damaged or cut short")
    return read_bytecode(artifact)


def main() -> int:
    reader = {"hlo": read_hlo, "bytecode": read_bytecode, "export": read_export}[sys.argv[-1]]
    with new_context() as context:
        sdy.register_dialect(context)
        try:
            text = reader(sys.stdin.buffer.read()).operation.get_asm(enable_debug_info=True)
        except (struct.error, UnicodeDecodeError):
            print("it is damaged or cut short")
            return 1
        except (RuntimeError, ValueError, ir.MLIRError) as error:
            placed = reader is read_hlo and re.search(r"\d+:\d+: error: .*", str(error))
            print(placed[0] if placed else " ".join(str(error).split()), end="")
            return 1
    sys.stdout.buffer.write(text.encode())
    return 0


if __name__ == "__main__":
    sys.exit(main())
