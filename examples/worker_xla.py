"""XLA:CPU as a worker: target. For another compiler, replace `prepare` and `execute`."""

import json
import math
import os
from types import SimpleNamespace
from typing import Any

import ml_dtypes
import numpy as np
from jaxlib import _jax, version, xla_client
from numpy.typing import NDArray

DTYPES: dict[str, np.dtype[Any]] = {
    "i1": np.dtype(bool),
    "bf16": np.dtype(ml_dtypes.bfloat16),
    **{f"i{bits}": np.dtype(f"int{bits}") for bits in (8, 16, 32, 64)},
    **{f"ui{bits}": np.dtype(f"uint{bits}") for bits in (8, 16, 32, 64)},
    **{f"f{bits}": np.dtype(f"float{bits}") for bits in (16, 32, 64)},
}
NAMES = {dtype: name for name, dtype in DTYPES.items()}

# Whatever the compiler prints must not get into the answers.
requests, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)

client = xla_client.make_cpu_client(asynchronous=False)
cpu = client.local_devices()[:1]


def prepare(module: str) -> Any:
    return client.compile_and_load(module, cpu, _jax.CompileOptions())


def execute(program: Any, arguments: list[NDArray[Any]]) -> list[NDArray[Any]]:
    whole, buffers = _jax.GSPMDSharding(cpu, xla_client.HloSharding.replicate()), []
    for array in arguments:
        like = SimpleNamespace(shape=array.shape, dtype=array.dtype, weak_type=False)
        buffers.append(_jax.batched_device_put(like, whole, [array], cpu, enable_x64=True))
    results = program.execute_sharded(buffers).disassemble_into_single_device_arrays()
    return [np.array(r._single_device_array_to_np_array_did_copy()[0]) for (r,) in results]


def send(header: dict[str, Any], data: bytes = b"") -> None:
    answers.write(json.dumps(header).encode() + b"\n" + data)
    answers.flush()


def dtype_named(name: str) -> np.dtype[Any]:
    if name not in DTYPES:
        raise TypeError(f"unsupported element type {name}")
    return DTYPES[name]


def run(module: str, sets: list[list[dict[str, Any]]], data: bytes) -> None:
    program, results, offset = prepare(module), [], 0
    for tensors in sets:
        arguments = []
        for tensor in tensors:
            dtype, shape = dtype_named(tensor["type"]), tensor["shape"]
            array = np.frombuffer(data, dtype, math.prod(shape), offset)
            arguments.append(array.reshape(shape).copy())
            offset += array.nbytes
        results.append(execute(program, arguments))
    described = [[{"type": NAMES[a.dtype], "shape": a.shape} for a in s] for s in results]
    send({"results": described}, b"".join(a.tobytes() for s in results for a in s))


send({"protocol": 1, "engine": f"jaxlib {version.__version__}"})
while line := requests.readline():
    request = json.loads(line)
    module, data = requests.read(request["text"]), requests.read(request["data"])
    try:
        run(module.decode(), request["inputs"], data)
    except Exception as error:  # noqa: BLE001 - misfold decides what an error means
        send({"error": f"{type(error).__name__}: {error}"})
