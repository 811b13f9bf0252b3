"""The worker behind the target iree. It runs what iree-compile has made."""

import importlib.metadata
import pathlib

import iree_engine
import protocol
from arrays import Array


def run_file(path: str, options: protocol.Options, inputs: list[list[Array]]) -> protocol.Answer:
    return iree_engine.run(pathlib.Path(path).read_bytes(), options, inputs)


if __name__ == "__main__":
    protocol.serve(f"IREE {importlib.metadata.version('iree-base-runtime')}", {"run": run_file})
