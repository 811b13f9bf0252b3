"""Sessions, MLIR passes and TFLite. A graph feeds in0, in1 and so on, and gives out0, out1."""

import functools
import re
import socket
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from arrays import Array
from google.protobuf import text_format
from tensorflow.core.protobuf import saved_model_pb2
from tensorflow.lite.python import convert

Sets = list[list[Array]]

# Sessions that failed before they could destroy their iterators.
UNSAFE_TO_CLOSE: list[Any] = []


def parse_graph(text: str) -> Any:
    return text_format.Parse(text, tf.compat.v1.GraphDef())


def names_in(graph: Any, prefix: str) -> list[str]:
    return [node.name for node in graph.node if re.fullmatch(prefix + r"\d+", node.name)]


def destroy_iterators(graph: Any, kinds: str) -> list[Any]:
    """Ops to run last. A session deadlocks as it closes if an iterator over a map is left."""
    ops = graph.get_operations()
    iterators = [op for op in ops if re.fullmatch(kinds + r"(V\d)?", op.type)]
    with graph.control_dependencies([op for op in ops if re.fullmatch(r"out\d+", op.name)]):
        return [tf.raw_ops.DestroyResourceOp(resource=op.outputs[0]) for op in iterators]


@functools.cache
def start_cluster() -> list[Any]:
    """The tasks of mf_tf_devices. They cannot be stopped, and end with the process."""
    sockets = [socket.socket() for _ in range(3)]
    addresses = []
    for each in sockets:
        each.bind(("", 0))
        addresses.append("{}:{}".format(*each.getsockname()))
    for each in sockets:
        each.close()
    if not addresses[0].startswith("127.0.0.1:"):
        raise RuntimeError("the tasks cannot be kept to the loopback address")
    jobs = {"localhost": {0: addresses[0]}, "worker": {1: addresses[1], 2: addresses[2]}}
    config = tf.compat.v1.ConfigProto(
        inter_op_parallelism_threads=4, intra_op_parallelism_threads=1
    )
    return [
        tf.distribute.Server(jobs, job, task, config=config) for job in jobs for task in jobs[job]
    ]


def run(text: str, options: dict[str, Any], inputs: Sets) -> Sets:
    """options["rewrites"] is a RewriterConfig as text, and options["cluster"] asks for tasks."""
    config = tf.compat.v1.ConfigProto(
        inter_op_parallelism_threads=-1, intra_op_parallelism_threads=1
    )
    rewrites = text_format.Parse(options["rewrites"], config.graph_options.rewrite_options)
    if rewrites.disable_meta_optimizer:
        config.graph_options.optimizer_options.opt_level = tf.compat.v1.OptimizerOptions.L0
    graph = parse_graph(text)
    feeds = [name + ":0" for name in names_in(graph, "in")]
    fetches = [name + ":0" for name in names_in(graph, "out")]
    master = ""
    if options.get("cluster"):
        master = start_cluster()[0].target
        config.isolate_session_state = True
        config.graph_options.optimizer_options.do_function_inlining = True
        config.ClearField("inter_op_parallelism_threads")
    session = tf.compat.v1.Session(master, tf.Graph(), config)
    try:
        with session.graph.as_default():
            tf.graph_util.import_graph_def(graph, name="")
            each_run = destroy_iterators(session.graph, "AnonymousIterator")
            last_run = each_run + destroy_iterators(session.graph, "Iterator")
        ends = [each_run] * (len(inputs) - 1) + [last_run]
        found = [
            session.run((fetches, end), dict(zip(feeds, arguments, strict=True)))[0]
            for arguments, end in zip(inputs, ends, strict=False)
        ]
        return [[np.array(a, object) if isinstance(a, bytes) else a for a in s] for s in found]
    except tf.errors.OpError as error:
        if "Iterator" in text:
            UNSAFE_TO_CLOSE.append(session)
        kind = "INTERNAL" if isinstance(error, tf.errors.InternalError) else type(error).__name__
        cause = error.message.split("Original stack trace")[0].strip().split("\nNode: ")[-1]
        raise RuntimeError(f"{kind}: {cause}") from None


@functools.lru_cache(maxsize=1)
def to_flatbuffer(text: str) -> bytes:
    """Through a SavedModel, whose signature has the numbers of the ends as its keys."""
    saved = saved_model_pb2.SavedModel()
    meta = saved.meta_graphs.add(graph_def=parse_graph(text), meta_info_def={"tags": ["serve"]})
    signature = meta.signature_def["main"]
    for node in meta.graph_def.node:
        if node.op == "Placeholder":
            end, dtype = signature.inputs[node.name[2:]], node.attr["dtype"].type
            end.tensor_shape.CopyFrom(node.attr["shape"].shape)
        elif re.fullmatch(r"out\d+", node.name):
            end, dtype = signature.outputs[node.name[3:]], node.attr["T"].type
            end.tensor_shape.unknown_rank = True
        else:
            continue
        end.name, end.dtype = node.name + ":0", dtype
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "saved_model.pb").write_bytes(saved.SerializeToString())
        model: bytes = convert.convert_saved_model(
            saved_model_dir=folder,
            saved_model_version=1,
            saved_model_tags={"serve"},
            saved_model_exported_names=["main"],
            enable_mlir_converter=True,
            enable_tflite_resource_variables=True,
        )
    return model


def run_lite(text: str, options: dict[str, Any], inputs: Sets) -> Sets:
    """options["kernels"] is the name of an OpResolverType."""
    kernels = tf.lite.experimental.OpResolverType[options["kernels"]]
    results = []
    for arrays in inputs:
        lite = tf.lite.Interpreter(
            model_content=to_flatbuffer(text), experimental_op_resolver_type=kernels, num_threads=1
        )
        found = lite.get_signature_runner()(**{str(i): a for i, a in enumerate(arrays)})
        results.append([found[str(i)] for i in range(len(found))])
    return results


def transform(text: str, options: dict[str, Any], inputs: Sets) -> str:
    """The module after options["pipeline"]."""
    pipeline = options["pipeline"].removeprefix("builtin.module(").removesuffix(")")
    return str(tf.mlir.experimental.run_pass_pipeline(text, pipeline))
