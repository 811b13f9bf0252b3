"""Turns a GraphDef or a SavedModel on standard input into GraphDef text, or prints why not.

Loading a SavedModel would run the graphs that restore and initialise it, and those may hold any op.
So nothing is loaded or run here: the graph is only read, to learn which value each variable gets.
"""

import os
import sys
from collections.abc import Iterator
from typing import Any

import tensorflow as tf
from google.protobuf import message, text_format
from tensorflow.core.protobuf import saved_model_pb2


def node_of(tensor: str) -> str:
    return tensor.lstrip("^").split(":")[0]


def restored(nodes: Any, library: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each variable that these nodes restore, with its key in the checkpoint."""
    by_name = {node.name: node for node in nodes}
    for node in nodes:
        if node.op in ("Assign", "AssignVariableOp"):
            value = node.input[1]
            for _ in nodes:
                source = by_name.get(node_of(value))
                if not source or source.op != "Identity":
                    break
                value = source.input[0]
            if source and source.op == "RestoreV2":
                keys = by_name[node_of(source.input[1])].attr["value"].tensor
                index = int(value.rpartition(":")[2]) if ":" in value else 0
                yield node_of(node.input[0]), tf.make_ndarray(keys)[index].decode()
        elif "f" in node.attr and (callee := library.pop(node.attr["f"].func.name, None)):
            names = [argument.name for argument in callee.signature.input_arg]
            passed = dict(zip(names, node.input, strict=False))
            for variable, key in restored(callee.node_def, library):
                if variable in passed:
                    yield node_of(passed[variable]), key


def give_value(graph: Any, variable: Any, value: Any) -> None:
    """A resource keeps its name, which now stands for it once it has been assigned."""
    name, dtype = variable.name, variable.attr["dtype"].type
    if variable.op == "VarHandleOp":
        handle = graph.node.add()
        handle.CopyFrom(variable)
        handle.name = f"{name}/misfold_handle"
        constant = graph.node.add(name=f"{name}/misfold_value")
        assign = graph.node.add(name=f"{name}/misfold_assign", op="AssignVariableOp")
        assign.input[:] = [handle.name, constant.name]
        assign.attr["dtype"].type = dtype
        variable.attr.clear()
        variable.op, variable.attr["T"].type = "Identity", tf.resource.as_datatype_enum
        variable.input[:] = [handle.name, f"^{assign.name}"]
    else:
        constant = variable
        constant.attr.clear()
    constant.op, constant.attr["dtype"].type = "Const", dtype
    constant.attr["value"].tensor.CopyFrom(tf.make_tensor_proto(value, dtype))


def keep_called_functions(graph: Any, library: dict[str, Any]) -> None:
    del graph.library.function[:]
    pending = [*graph.node]
    while pending:
        for attr in pending.pop().attr.values():
            for function in (attr.func, *attr.list.func):
                if callee := library.pop(function.name, None):
                    graph.library.function.append(callee)
                    pending += callee.node_def


def choose_signature(model: Any) -> tuple[Any, Any]:
    found = [
        (name, meta, signature)
        for meta in model.meta_graphs
        for name, signature in sorted(meta.signature_def.items())
        if not name.startswith("__")
    ]
    chosen = [each for each in found if each[0] == "serving_default"] or found
    if len({each[0] for each in chosen}) != 1:
        names = ", ".join(each[0] for each in found) or "none"
        raise ValueError(f"it needs one signature, or one named serving_default, and has {names}")
    return chosen[0][1:]


def read_saved_model(file: bytes, folder: str) -> str:
    meta, signature = choose_signature(saved_model_pb2.SavedModel.FromString(file))
    inputs, outputs = sorted(signature.inputs.items()), sorted(signature.outputs.items())
    library = {function.signature.name: function for function in meta.graph_def.library.function}
    keys = dict(restored(meta.graph_def.node, dict(library)))
    ends = [node_of(end.name) for _, end in inputs + outputs]
    graph = tf.compat.v1.graph_util.extract_sub_graph(meta.graph_def, ends)
    keep_called_functions(graph, library)
    variables = [n for n in graph.node if n.op in ("VarHandleOp", "Variable", "VariableV2")]
    if variables:
        # An absolute path, since TensorFlow would take one like gs://a for an address.
        prefix = os.path.abspath(os.path.join(folder, "variables", "variables"))
        if not folder or not os.path.exists(prefix + ".index"):
            raise ValueError("its folder 'variables' is missing: give the model's whole folder")
        checkpoint = tf.train.load_checkpoint(prefix)
    for variable in variables:
        if variable.name not in keys:
            raise ValueError(f"its variable {variable.name} is not restored from its checkpoint")
        give_value(graph, variable, checkpoint.get_tensor(keys[variable.name]))
    notes = [
        "feed: " + ",".join(end.name for _, end in inputs),
        "fetch: " + ",".join(end.name for _, end in outputs),
        *(f"in{i}: {name}" for i, (name, _) in enumerate(inputs)),
        *(f"out{i}: {name}" for i, (name, _) in enumerate(outputs)),
    ]
    header = "".join(f"# {' '.join(note.split())}\n" for note in notes)
    return header + str(text_format.MessageToString(graph))


def main() -> int:
    kind, folder = sys.argv[-2:]
    file = sys.stdin.buffer.read()
    try:
        if kind == "model":
            text = read_saved_model(file, folder)
        else:
            text = text_format.MessageToString(tf.compat.v1.GraphDef.FromString(file))
    except message.DecodeError:
        print("it is damaged or cut short")
        return 1
    except (
        AssertionError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
        tf.errors.OpError,
    ) as error:
        print(" ".join(str(error).split()))
        return 1
    sys.stdout.buffer.write(text.encode())
    return 0


if __name__ == "__main__":
    sys.exit(main())
