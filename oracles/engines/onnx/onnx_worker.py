"""The worker behind each target that takes an ONNX model. `engine` is that target's module."""

import importlib
import re

import onnx_source
import protocol
from arrays import Array

engine = importlib.import_module("engine")

# What ONNX Runtime puts before an error in a branch or a loop.
AROUND_SUBGRAPH = (
    r"Node \(\w+\) Op \(\w+\) \[\w+\] Graph attribute inferencing failed: "
    r"|Non-zero status code returned while running (If|Loop|Scan) node.*?Status Message: "
)


def run_or_log(
    model: bytes, options: protocol.Options, inputs: list[list[Array]]
) -> protocol.Answer:
    if options.pop("fired", False) and hasattr(engine, "log_optimisers"):
        with engine.log_optimisers() as changes:
            results = engine.run(model, options | {"log": True}, inputs)
        return protocol.Fired(results, [name for name in changes if changes[name]])
    return engine.run(model, options, inputs)  # type: ignore[no-any-return]


def run(model: bytes, options: protocol.Options, inputs: list[list[Array]]) -> protocol.Answer:
    """Errors are grouped by their text, so it loses names and C++ signatures."""
    try:
        return run_or_log(model, options, inputs)
    except Exception as error:
        text = re.sub(r"(\.cc:\d+) [^(]+\(.*?\)( const)? ", r"\1: ", str(error))
        text = re.sub(r"^\[ONNXRuntimeError\] : \d+ : |Exception during initialization: ", "", text)
        text = re.sub(AROUND_SUBGRAPH + r"|Name:'[^']*' ", "", text)
        raise RuntimeError(re.sub(r"\b(in|out|v)\d+", "value", text)) from error


def load(model: bytes, options: protocol.Options, inputs: list[list[Array]]) -> str:
    engine.load(model)
    return ""


def optimisers(model: bytes, options: protocol.Options) -> dict[str, bool]:
    with engine.log_optimisers() as changes:
        engine.run(model, options | {"log": True}, [])
    return dict(changes)


if __name__ == "__main__":
    protocol.serve(
        engine.VERSION,
        {
            "run": run,
            "load": load,
            "source": lambda model, *_: onnx_source.source_of(model),
            "run-source": lambda _, options, __: engine.run_source(options),
            "optimisers": lambda model, options, _: " ".join(optimisers(model, options)),
            "fired": lambda model, options, _: " ".join(
                name for name, changed in optimisers(model, options).items() if changed
            ),
        },
    )
