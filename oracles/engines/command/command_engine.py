"""Runs a module with the user's own command, as the targets run: and worker: do."""

import io
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from arrays import Array, dtype_of, element_of


def run_shell(options: dict[str, Any], request: bytes, *words: str) -> bytes:
    """What the command prints. Its text has one character for each of its bytes."""
    script = options["command"].encode("latin-1").strip() + b' "$@"'
    done = subprocess.run(
        [b"sh", b"-c", script, b"sh", *words],
        input=request,
        stdout=subprocess.PIPE,
        timeout=options["seconds"],
    )
    if done.returncode in (126, 127):
        sys.exit(2)
    if done.returncode:
        raise RuntimeError(f"the command ends with status {done.returncode}")
    return done.stdout


def run_in_folder(
    text: str, options: dict[str, Any], inputs: list[list[Array]]
) -> list[list[Array]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "module.mlir").write_text(text)
        for i, array in enumerate(inputs[0]):
            np.save(folder / f"in{i}.npy", array)
        run_shell(options, b"", name)
        return [[np.load(folder / f"out{i}.npy") for i in range(len([*folder.glob("out*.npy")]))]]


def ask_worker(text: str, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    module = text.encode()
    described = [{"type": element_of(a.dtype), "shape": a.shape} for a in inputs[0]]
    header = {"action": "run", "options": {}, "text": len(module), "inputs": [described]}
    data = b"".join(a.tobytes() for a in inputs[0])
    request = json.dumps(header | {"data": len(data)}).encode() + b"\n" + module + data
    answers = io.BytesIO(run_shell(options, request))
    answers.readline()  # the greeting
    answer = json.loads(answers.readline())
    if "error" in answer:
        raise RuntimeError(answer["error"])
    results = []
    for result in answer["results"][0]:
        dtype, shape = dtype_of(result["type"]), result["shape"]
        data = answers.read(math.prod(shape) * dtype.itemsize)
        results.append(np.frombuffer(data, dtype).reshape(shape))
    return [results]
