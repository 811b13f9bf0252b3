"""Turns HLO text on standard input into StableHLO text, or prints why not and exits with 1."""

import re
import sys

from jaxlib import _hlo, _jax


def convert(text: str) -> str:
    # XLA's parser would make up the values.
    if elided := re.search(r"constant\(\{\.\.\.\}\)", text):
        line = text.count("\n", 0, elided.start()) + 1
        column = elided.start() - text.rfind("\n", 0, elided.start())
        raise ValueError(
            f"{line}:{column}: error: this constant's values were left out; dump the module with "
            "--xla_dump_large_constants=true, or print it with print_large_constants"
        )
    module = _hlo.hlo_module_from_text(text).as_serialized_hlo_module_proto()
    return str(_jax.mlir.xla_computation_to_mlir_module(_hlo.XlaComputation(module)))


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(convert(sys.stdin.buffer.read().decode(errors="replace")).encode())
    except (RuntimeError, ValueError) as error:
        placed = re.search(r"\d+:\d+: error: .*", str(error))
        print(placed[0] if placed else str(error).partition("\n")[0], end="")
        sys.exit(1)
