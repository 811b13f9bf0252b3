"""The worker behind the targets tf, tf-grappler, tf-xla, tflite and tf-passes."""

import math
import re
import warnings
from collections.abc import Iterator

import protocol
import tensorflow as tf
import tensorflow_engine
import tensorflow_source
from tensorflow.compiler.mlir.lite.python import _pywrap_converter_api
from tensorflow.core.framework import types_pb2
from tensorflow.lite.python import schema_py_generated as schema
from tensorflow.python.framework import kernels, op_def_registry
from tensorflow_engine import Sets


def list_kernels(text: str, options: protocol.Options, inputs: Sets) -> str:
    """For each op named in `text`, a line "OP" if the device has it, and "OP ATTRIBUTE DTYPE" for
    each type that it has a kernel for."""
    if options["device"] != "CPU":  # XLA registers its kernels when it is first used.
        tf.function(tf.abs, jit_compile=True)(1)
    every = set(types_pb2.DataType.values())
    lines = []
    for name in text.split():
        registered = kernels.get_registered_kernels_for_op(name).kernel
        found = [k for k in registered if k.device_type == options["device"]]
        if not found and options["device"] == "CPU":
            found = [k for k in registered if k.device_type == "DEFAULT"]
        if not found:
            continue
        lines.append(name)
        for attr in op_def_registry.get(name).attr:
            taken: set[int] = set()
            for kernel in found:
                limits = {c.name: c.allowed_values.list.type for c in kernel.constraint}
                taken.update(limits.get(attr.name, every))
            for dtype in taken.intersection(attr.allowed_values.list.type or every):
                if dtype < 100 and "type" in attr.type:
                    lines.append(f"{name} {attr.name} {types_pb2.DataType.Name(dtype)}")
    return "\n".join(lines)


def elided_constants(model: bytes) -> Iterator[bytes]:
    """The data that TensorFlow leaves out when it prints a model, in the order in which it does."""
    parsed = schema.ModelT.InitFromPackedBuf(model, 0)
    for graph in parsed.subgraphs:
        used = [i for op in graph.operators or [] for i in op.inputs if i >= 0]
        for index in dict.fromkeys([*used, *graph.outputs]):
            tensor = graph.tensors[index]
            data = parsed.buffers[tensor.buffer].data
            count = 1 if tensor.shape is None else math.prod(tensor.shape)
            if data is not None and count > 16:
                whole = data.tobytes()
                if whole != whole[: len(whole) // count] * count:
                    yield whole


def to_tfl(text: str, options: protocol.Options, inputs: Sets) -> str:
    """What the converter makes of a graph, in the tfl dialect."""
    model = tensorflow_engine.to_flatbuffer(text)
    elided = elided_constants(model)
    printed = _pywrap_converter_api.FlatBufferToMlir(model, False)
    return re.sub(
        "dense_resource<__elided__>", lambda _: f'dense<"0x{next(elided).hex()}">', printed
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    protocol.serve(
        f"tensorflow {tf.__version__}",
        {
            "run": tensorflow_engine.run,
            "run-lite": tensorflow_engine.run_lite,
            "to-tfl": to_tfl,
            "transform": tensorflow_engine.transform,
            "source": tensorflow_source.source_of,
            "list-kernels": list_kernels,
        },
    )
