"""Compiles a module with iree-compile, and runs it with IREE's runtime."""

import shlex
import subprocess
import sys
from typing import Any

import numpy as np
from arrays import Array, dtype_of, element_of
from iree import runtime


def hal_type(element: str) -> Any:
    special = {"i1": "BOOL_8", "bf16": "BFLOAT_16"}
    special |= {"complex<f32>": "COMPLEX_64", "complex<f64>": "COMPLEX_128"}
    if element in special:
        name = special[element]
    elif element.startswith("f8"):
        name = f"FLOAT_8_{element[2:6]}_{element[6:]}".rstrip("_")
    else:
        name = ("FLOAT_" if element[0] == "f" else "INT_") + element.lstrip("fui")
    return getattr(runtime.HalElementType, name)


def to_device(device: Any, array: Array) -> Any:
    """As bytes, since the runtime knows only NumPy's own types."""
    buffer = device.allocator.allocate_buffer_copy(
        memory_type=runtime.MemoryType.DEVICE_LOCAL,
        allowed_usage=runtime.BufferUsage.DEFAULT,
        device=device,
        buffer=np.frombuffer(array.tobytes(), np.uint8),
    )
    return runtime.HalBufferView(buffer, array.shape, hal_type(element_of(array.dtype)))


def to_host(device: Any, view: Any, element: str) -> Array:
    dtype = dtype_of(element)
    size = int(np.prod(view.shape)) * dtype.itemsize
    if not size:
        return np.zeros(view.shape, dtype)
    raw = runtime.HalBufferView(view.get_buffer(), [size], runtime.HalElementType.UINT_8)
    data = runtime.DeviceArray(device, raw).to_host().tobytes()
    return np.frombuffer(data, dtype).reshape(view.shape)


def run(compiled: bytes, options: dict[str, Any], inputs: list[list[Array]]) -> list[list[Array]]:
    config = runtime.Config("local-sync")
    module = runtime.VmModule.copy_buffer(config.vm_instance, compiled)
    context = runtime.VmContext(config.vm_instance, [*config.default_vm_modules, module])
    elements = options["results"].split()
    answers = []
    for arrays in inputs:
        arguments, results = (
            runtime.VmVariantList(len(arrays)),
            runtime.VmVariantList(len(elements)),
        )
        for array in arrays:
            arguments.push_ref(to_device(config.device, array))
        context.invoke(module.lookup_function("main"), arguments, results)
        views = [results.get_as_object(i, runtime.HalBufferView) for i in range(len(results))]
        answers.append([to_host(config.device, v, e) for v, e in zip(views, elements, strict=True)])
    return answers


def compile_and_run(
    text: str, options: dict[str, Any], inputs: list[list[Array]]
) -> list[list[Array]]:
    flags = ["-", *options["flags"].split()]
    print("iree-compile", shlex.join(flags), flush=True)
    command = [sys.executable, "-m", "iree.compiler.tools.scripts.iree_compile", *flags]
    done = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)
    return run(done.stdout, options, inputs)
