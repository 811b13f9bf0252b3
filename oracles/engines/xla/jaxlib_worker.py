"""The worker behind the targets xla, stablehlo-ref and stablehlo-passes."""

import importlib
import itertools
import os
import re
import tempfile
from pathlib import Path
from typing import Any

import jaxlib.version
import protocol
import xla_engine
from arrays import Array
from jaxlib import _jax


def dumps_of(text: str, options: protocol.Options, inputs: list[list[Array]], passes: str) -> str:
    """The files that XLA dumps as it compiles: "module_N.NAME.N.PIPELINE.after_PASS.before_..."."""
    if inputs and xla_engine.is_dynamic(text):
        text = xla_engine.with_shapes(text, inputs[0])
    with tempfile.TemporaryDirectory() as folder:
        dumping = {"xla_dump_to": folder, "xla_dump_hlo_pass_re": passes}
        xla_engine.compile_module(text, options | dumping)
        return "\n".join(sorted(os.listdir(folder)))


def list_dumps(text: str, options: protocol.Options, inputs: list[list[Array]]) -> str:
    """With this very pattern, XLA dumps only after a pass that changed the module."""
    return dumps_of(text, options, inputs, ".*")


def around_pass(text: str, options: protocol.Options, inputs: list[list[Array]]) -> str:
    """The HLO before and after options["pass"] first changes it, with a form feed between."""
    mark = f".after_{options.pop('pass')}.before_"
    if inputs and xla_engine.is_dynamic(text):
        text = xla_engine.with_shapes(text, inputs[0])
    with tempfile.TemporaryDirectory() as folder:
        dumping = {"xla_dump_to": folder, "xla_dump_hlo_pass_re": ".*"}
        xla_engine.compile_module(text, options | dumping)
        dumps = sorted(Path(folder).glob("*.after_*.before_*.txt"))
        pairs = [pair for pair in itertools.pairwise(dumps) if mark in pair[1].name]
        both = "\f".join(dump.read_text() for pair in pairs[:1] for dump in pair)
    return re.sub(r", (metadata|entry_computation_layout)=\{.*\}", "", both)


def list_passes(text: str, options: protocol.Options, inputs: list[list[Array]]) -> str:
    """Every pass and pipeline that runs."""
    found = re.findall(r"([^.]+)\.after_([^.]+)\.before_", dumps_of(text, options, inputs, ".+"))
    return "\n".join({name for pair in found for name in pair})


def collectives_in(executable: Any) -> list[str]:
    kinds = "all-(?:gather|reduce|to-all)|collective-(?:broadcast|permute)|reduce-scatter"
    found = set(re.findall(rf" ({kinds})(?:-start)?\(", executable.hlo_modules()[0].to_string()))
    return ["collectives", *(f"collectives:{kind}" for kind in sorted(found))] if found else []


def run(text: str, options: protocol.Options, inputs: list[list[Array]]) -> protocol.Answer:
    fired: list[str] = []
    counts_collectives = options.pop("collectives", False)

    def inspect(executable: Any) -> None:
        fired.extend(collectives_in(executable) if counts_collectives else [])

    if not options.pop("fired", False):
        return protocol.Fired(xla_engine.run(text, options, inputs, inspect), fired)
    with tempfile.TemporaryDirectory() as folder:
        dumping = {"xla_dump_to": folder, "xla_dump_hlo_pass_re": ".*"}
        results = xla_engine.run(text, options | dumping, inputs, inspect)
        return protocol.Fired(results, fired + passes_in("\n".join(os.listdir(folder))))


def passes_in(dumps: str) -> list[str]:
    """A pipeline is a pass of the one that holds it, and is left out."""
    found = re.findall(r"([^.]+)\.after_([^.]+)\.before_", dumps)
    pipelines = {pipeline for pipeline, _ in found} | {"pipeline-start"}
    return sorted({name for _, name in found} - pipelines)


def name_passes(text: str, options: protocol.Options, inputs: list[list[Array]]) -> str:
    return "\n".join(passes_in(dumps_of(text, options, inputs, ".+")))


def to_hlo(text: str, options: protocol.Options, inputs: list[list[Array]]) -> str:
    computation = _jax.mlir.mlir_module_to_xla_computation(
        text, use_tuple_args=False, return_tuple=False
    )
    return str(computation.as_hlo_text(print_large_constants=True))


def stablehlo_action(name: str) -> protocol.Action:
    """Hunts on XLA never need MLIR's bindings, so they are loaded on first use."""

    def action(text: str, options: protocol.Options, inputs: list[list[Array]]) -> protocol.Answer:
        function: protocol.Action = getattr(importlib.import_module("stablehlo_engine"), name)
        return function(text, options, inputs)

    return action


if __name__ == "__main__":
    protocol.serve(
        f"jaxlib {jaxlib.version.__version__}",
        {
            "run": run,
            "name-passes": name_passes,
            "list-dumps": list_dumps,
            "list-passes": list_passes,
            "around-pass": around_pass,
            "to-hlo": to_hlo,
            "interpret": stablehlo_action("interpret"),
            "transform": stablehlo_action("transform"),
        },
    )
