"""Compiles and runs StableHLO with XLA. For the CPU, jaxlib alone is needed."""

import functools
import importlib
import importlib.util
import os
import re
import sys
from collections import Counter
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from jaxlib import _jax, xla_client
from numpy.typing import NDArray

MOST_CPU_DEVICES = 512
WHOLE = xla_client.HloSharding.replicate()

# jaxlib tries to import this for each array, and a search that fails takes longer than the run.
if not importlib.util.find_spec("jax"):
    sys.modules["jax._src.sharding_impls"] = None  # type: ignore[assignment]


class Placement(_jax.GSPMDSharding):  # type: ignore[misc]
    """What jaxlib expects of a sharding, without importing jax."""

    memory_kind = None

    def _to_xla_hlo_sharding(self, rank: int) -> Any:
        return self._hlo_sharding


@functools.cache
def client_for(platform: str, partitions: int) -> Any:
    if platform == "cpu":
        devices = min(partitions, MOST_CPU_DEVICES)
        return xla_client.make_cpu_client(asynchronous=False, num_devices=devices)
    # jax finds PJRT plugins and sets them up. Several workers may share one accelerator.
    os.environ["JAX_PLATFORMS"] = platform
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    try:
        return importlib.import_module("jax.extend.backend").get_backend(platform)
    except (ImportError, RuntimeError, AssertionError) as error:
        raise RuntimeError(f"NO_PLATFORM: {str(error) or 'no such device is visible'}") from error


@functools.cache
def register_lapack() -> None:
    """JAX's solvers are custom calls to LAPACK, which takes a while to load."""
    lapack = importlib.import_module("jaxlib.lapack")
    lapack.prepare_lapack_call("getrf_ffi", np.float32)
    for name, handler, api_version in lapack.registrations()["cpu"]:
        xla_client.register_custom_call_target(name, handler, "cpu", api_version)


def is_dynamic(text: str) -> bool:
    """XLA itself takes a dynamic size that has a bound."""
    return bool(re.search(r"tensor<(\d+x)*\?", text)) and "bounds" not in text


def with_shapes(text: str, arguments: list[NDArray[Any]]) -> str:
    """The module with static shapes, as JAX and TensorFlow refine it before they compile it."""
    from jaxlib.mlir import ir, passmanager
    from jaxlib.mlir._mlir_libs import _jax_mlir_ext
    from jaxlib.mlir.dialects import chlo, mhlo, sdy, stablehlo

    registry = ir.DialectRegistry()
    _jax_mlir_ext.register_dialects(registry)
    with ir.Context() as context:
        context.enable_multithreading(False)
        context.append_dialect_registry(registry)
        context.load_all_available_dialects()
        for dialect in (chlo, sdy, stablehlo):
            dialect.register_dialect(context)
        mhlo.register_mhlo_dialect(context)
        stablehlo.register_stablehlo_passes()
        module = ir.Module.parse(text)
        declared = ir.SymbolTable(module.operation)["main"].regions[0].blocks[0].arguments.types
        types = [
            "tensor<" + "".join(f"{size}x" for size in array.shape) + f"{kind.element_type}>"
            for kind, array in zip(declared, arguments, strict=True)
        ]
        refine = f"builtin.module(stablehlo-refine-arguments{{types='{','.join(types)}'}})"
        if types:
            passmanager.PassManager.parse(refine).run(module.operation)
        refined = _jax.mlir.refine_polymorphic_shapes(
            str(module).encode(), validate_static_shapes=False, enable_shardy="sdy.mesh" in text
        )
        return str(ir.Module.parse(refined))


def with_donors(text: str) -> str:
    """Lets XLA write its results over any argument of @main, as `donate_argnums` does."""
    marked = r"\1 {jax.buffer_donor = true}"
    return re.sub(
        r"@main\([^()]*\)",
        lambda m: re.sub(r"(: tensor<[^ ]*>)(?=[,)])", marked, m[0]),
        text,
        count=1,
    )


def compile_module(text: str, options: dict[str, Any]) -> Any:
    """The options are XLA's debug options, "platform" and "donate"."""
    text = with_donors(text) if options.get("donate") else text
    stated = re.search(r"mhlo\.num_partitions = (\d+)", text)
    partitions = max(int(stated[1]), 1) if stated else 1
    client = client_for(str(options.get("platform", "cpu")), partitions)
    devices = client.local_devices()[:partitions]
    if len(devices) < partitions:
        raise RuntimeError(f"the module has {partitions} partitions, for {len(devices)} devices")
    if re.search(r"@xla_(ffi_)?(partitioned_)?python_\w*callback", text):
        raise RuntimeError("the module calls back into the Python program that made it")
    if "@lapack_" in text:
        register_lapack()
    settings = xla_client.CompileOptions()
    settings.env_option_overrides = [
        item for item in options.items() if item[0] not in ("platform", "donate")
    ]
    settings.num_partitions = partitions
    settings.executable_build_options.use_spmd_partitioning = partitions > 1
    settings.executable_build_options.use_shardy_partitioner = "sdy.mesh" in text
    return client.compile_and_load(text, devices, settings)


def tilings(shardings: list[Any] | None, count: int) -> list[Any]:
    """A program for one device has no shardings."""
    if not shardings:
        return [WHOLE] * count
    return [xla_client.HloSharding.from_proto(sharding) for sharding in shardings]


def grid_of(tiling: Any, rank: int) -> list[int]:
    """The number of tiles along each dimension. Dimensions past `rank` count copies of them."""
    return list(tiling.tile_assignment_dimensions()) if tiling.is_tiled() else [1] * rank


def tiles(array: NDArray[Any], tiling: Any, devices: int) -> list[NDArray[Any]]:
    """A view of each device's share. The tiling divides the array."""
    if not tiling.is_tiled():
        return [array] * devices
    grid = grid_of(tiling, array.ndim)
    views = {}
    for device, position in zip(tiling.tile_assignment_devices(), np.ndindex(*grid), strict=True):
        spans = zip(array.shape, position, grid, strict=False)
        window: list[Any] = [slice(s * i // n, s * (i + 1) // n) for s, i, n in spans]
        views[device] = array[(*window, ...)]
    return [views[device] for device in range(devices)]


@functools.cache
def placement_on(device: Any) -> Any:
    return Placement([device], WHOLE)


def put(array: NDArray[Any], placement: Any, parts: list[Any], devices: list[Any]) -> Any:
    """XLA takes a donated buffer only if it owns the memory, hence the copy."""
    kind = SimpleNamespace(shape=array.shape, dtype=array.dtype, weak_type=False)
    return _jax.batched_device_put(
        kind, placement, parts, devices, force_copy=True, enable_x64=True
    )


def distribute(array: NDArray[Any], tiling: Any, devices: list[Any]) -> Any:
    if len(devices) == 1:
        return put(array, placement_on(devices[0]), [array], devices)
    missing = [(0, -s % n) for s, n in zip(array.shape, grid_of(tiling, array.ndim), strict=False)]
    if any(high for _, high in missing):
        array = np.pad(array, missing, "wrap")
    shares = zip(tiles(array, tiling, len(devices)), devices, strict=True)
    parts = [distribute(tile, WHOLE, [device]) for tile, device in shares]
    return put(array, Placement(devices, tiling), parts, devices)


def gather(buffers: list[Any], tiling: Any) -> NDArray[Any]:
    """Where the copies of a tile differ, the odd one is taken: no device may be wrong."""
    parts: list[NDArray[Any]] = [b._single_device_array_to_np_array_did_copy()[0] for b in buffers]
    if len(parts) == 1:
        return parts[0]
    counts = grid_of(tiling, parts[0].ndim)
    whole = np.empty([s * n for s, n in zip(parts[0].shape, counts, strict=False)], parts[0].dtype)
    views = tiles(whole, tiling, len(parts))
    keys = [(view.ctypes.data, part.tobytes()) for view, part in zip(views, parts, strict=True)]
    copies = Counter(keys)
    for device in sorted(range(len(parts)), key=lambda device: -copies[keys[device]]):
        views[device][...] = parts[device]
    return whole


def execute(executable: Any, arguments: list[NDArray[Any]]) -> list[NDArray[Any]]:
    devices = executable.local_devices()
    given = zip(
        arguments, tilings(executable.get_parameter_shardings(), len(arguments)), strict=True
    )
    results = executable.execute_sharded([distribute(a, tiling, devices) for a, tiling in given])
    parts = results.disassemble_into_single_device_arrays()
    return [*map(gather, parts, tilings(executable.get_output_shardings(), len(parts)))]


def without_padding(text: str, results: list[NDArray[Any]]) -> list[NDArray[Any]]:
    """GSPMD pads a result that its tiles do not divide. Shardy splits it less finely instead."""
    computation = _jax.mlir.mlir_module_to_xla_computation(
        text, use_tuple_args=False, return_tuple=True
    )
    shapes = computation.program_shape().result_shape().tuple_shapes()
    if len(shapes) != len(results):
        return results
    windows: list[Any] = [(*map(slice, shape.dimensions()), ...) for shape in shapes]
    return [result[window] for result, window in zip(results, windows, strict=True)]


def run(
    text: str,
    options: dict[str, Any],
    inputs: list[list[NDArray[Any]]],
    inspect: Callable[[Any], None] = lambda executable: None,
) -> list[list[NDArray[Any]]]:
    """The results of @main for each list of arguments."""
    dynamic = is_dynamic(text)
    executables: dict[object, Any] = {}
    results = []
    for arguments in inputs:
        shapes = tuple(array.shape for array in arguments) if dynamic else None
        if shapes not in executables:
            static = with_shapes(text, arguments) if dynamic else text
            executables[shapes] = static, compile_module(static, options)
            inspect(executables[shapes][1])
        static, executable = executables[shapes]
        results.append(execute(executable, arguments))
        outputs = tilings(executable.get_output_shardings(), 0)
        if "sdy.mesh" not in static and any(tiling.is_tiled() for tiling in outputs):
            results[-1] = without_padding(static, results[-1])
    if not inputs:
        compile_module(text, options)
    return results
