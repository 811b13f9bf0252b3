"""The worker behind the target litert, and behind stablehlo-passes for its optimisations."""

from importlib.metadata import version

import litert_engine
import protocol


def convert(source: str | bytes, options: protocol.Options, inputs: litert_engine.Sets) -> str:
    """The model that the runtime would get, in hexadecimal."""
    return litert_engine.model_of(source, options).hex()


if __name__ == "__main__":
    protocol.serve(
        ", ".join(f"{name} {version(name)}" for name in ("ai-edge-litert", "litert-converter")),
        {"run": litert_engine.run, "convert": convert, "transform": litert_engine.transform},
    )
