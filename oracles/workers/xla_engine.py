"""Compiles and runs StableHLO with XLA:CPU, through jaxlib alone."""

import functools
from types import SimpleNamespace
from typing import Any

import numpy as np
from jaxlib import _jax, xla_client
from numpy.typing import NDArray


class OneDevice(_jax.SingleDeviceSharding):  # type: ignore[misc]
    """What jaxlib expects of a sharding, without importing jax."""

    memory_kind = None

    def _to_xla_hlo_sharding(self, rank: int) -> Any:
        return xla_client.HloSharding.replicate()


@functools.cache
def cpu_client() -> Any:
    return xla_client.make_cpu_client(asynchronous=False)


def compile_module(text: str, options: dict[str, Any]) -> Any:
    settings = xla_client.CompileOptions()
    settings.env_option_overrides = list(options.items())
    return cpu_client().compile_and_load(text, cpu_client().local_devices()[:1], settings)


def execute(executable: Any, arguments: list[NDArray[Any]]) -> list[NDArray[Any]]:
    device = cpu_client().local_devices()[0]
    sharding = OneDevice(device)
    buffers = [
        _jax.batched_device_put(
            SimpleNamespace(shape=a.shape, dtype=a.dtype, weak_type=False),
            sharding,
            [a],
            [device],
            enable_x64=True,
        )
        for a in arguments
    ]
    results = executable.execute_sharded(buffers).disassemble_into_single_device_arrays()
    return [np.array(r[0]._single_device_array_to_np_array_did_copy()[0]) for r in results]


def run(
    text: str, options: dict[str, Any], inputs: list[list[NDArray[Any]]]
) -> list[list[NDArray[Any]]]:
    """The results of @main for each list of arguments."""
    executable = compile_module(text, options)
    return [execute(executable, arguments) for arguments in inputs]
