"""Python source that builds a graph from tf.raw_ops, for a reproducer."""

import inspect
import re
from typing import Any

import tensorflow as tf
from tensorflow.python.framework import op_def_registry
from tensorflow_engine import parse_graph


def dtype_source(dtype: int) -> str:
    return f"tf.{tf.as_dtype(dtype).name}"


def shape_source(shape: Any) -> str:
    return repr(
        None if shape.unknown_rank else [d.size if d.size >= 0 else None for d in shape.dim]
    )


def tensor_source(tensor: Any) -> str:
    array = tf.make_ndarray(tensor)
    values = repr(array.tolist())
    if array.dtype != object:
        values = re.sub(r"\b(nan|inf)\b", r"np.\1", values)
    shape = "" if array.size else f", {list(array.shape)}"
    return f"tf.constant({values}, {dtype_source(tensor.dtype)}{shape})"


class Writer:
    """Functions that ops name are defined first, each once."""

    def __init__(self, graph: Any) -> None:
        self.library = {function.signature.name: function for function in graph.library.function}
        self.functions: dict[str, str] = {}
        self.definitions: list[str] = []

    def function_source(self, name: str) -> str:
        if name not in self.functions:
            function = self.library[name]
            own = self.functions[name] = f"g{len(self.functions)}"
            inputs, outputs = function.signature.input_arg, function.signature.output_arg
            results = [function.ret[end.name] for end in outputs]
            text = self.define(own, [end.name for end in inputs], function.node_def, results)
            specs = ", ".join(f"tf.TensorSpec(None, {dtype_source(end.type)})" for end in inputs)
            self.definitions.append(f"@tf.function(input_signature=[{specs}])\n{text}")
        return f"{self.functions[name]}.get_concrete_function()"

    def attr_source(self, value: Any) -> str:
        writers: dict[str, Any] = {
            "type": dtype_source,
            "shape": shape_source,
            "func": lambda function: self.function_source(function.name),
            "s": lambda text: repr(text.decode()),
        }
        kind = value.WhichOneof("value")
        if kind != "list":
            return str(writers.get(kind, repr)(getattr(value, kind)))
        fields = value.list.ListFields()
        items = [writers.get(field.name, repr)(item) for field, each in fields for item in each]
        return f"[{', '.join(items)}]"

    def call_source(self, node: Any, operands: list[str]) -> str:
        """A wrapper renames some inputs, but keeps their order."""
        definition = op_def_registry.get(node.op)
        parameters = inspect.signature(getattr(tf.raw_ops, node.op)).parameters
        names = [name for name in parameters if name not in [a.name for a in definition.attr]]
        arguments = []
        for name, end in zip(names, definition.input_arg, strict=False):
            count = count_of(node, end)
            taken, operands = ", ".join(operands[:count]), operands[count:]
            listed = end.number_attr or end.type_list_attr
            arguments.append(f"{name}=[{taken}]" if listed else f"{name}={taken}")
        for attr in definition.attr:
            given = attr.name in parameters and attr.name in node.attr
            if given and node.attr[attr.name] != attr.default_value:
                arguments.append(f"{attr.name}={self.attr_source(node.attr[attr.name])}")
        return f"tf.raw_ops.{node.op}({', '.join(arguments)})"

    def define(self, name: str, inputs: list[str], nodes: Any, results: list[str]) -> str:
        values = {f"{end}:0": f"x{i}" for i, end in enumerate(inputs)}
        count = len(inputs)
        lines = [f"def {name}({', '.join(values.values())}):"]

        def value_of(end: str) -> str:
            return values[end if ":" in end else end + ":0"]

        for node in nodes:
            operands = [value_of(end) for end in node.input if not end.startswith("^")]
            if node.op == "Identity" and f"{node.name}:0" in results:
                values[f"{node.name}:0"] = operands[0]
                continue
            ends = op_def_registry.get(node.op).output_arg
            own = [f"{end.name}:{i}" for end in ends for i in range(count_of(node, end))]
            names = [f"x{count + i}" for i in range(len(own))]
            count += len(own)
            for i, end in enumerate(own):
                values[f"{node.name}:{i}"] = values[f"{node.name}:{end}"] = names[i]
            left = ", ".join(names)
            if len(ends) == 1 and (ends[0].number_attr or ends[0].type_list_attr):
                left = f"[{left}]"
            constant = node.op == "Const"
            right = (
                tensor_source(node.attr["value"].tensor)
                if constant
                else self.call_source(node, operands)
            )
            lines.append(f"{left} = {right}" if names else right)
        lines.append(f"return [{', '.join(map(value_of, results))}]")
        return "\n    ".join(lines) + "\n"


def count_of(node: Any, end: Any) -> int:
    if end.type_list_attr:
        return len(node.attr[end.type_list_attr].list.type)
    return int(node.attr[end.number_attr].i) if end.number_attr else 1


def source_of(text: str, options: dict[str, Any], inputs: Any) -> str:
    """It defines f, which takes in0, in1 and so on, and gives a list of out0, out1 and so on."""
    graph = parse_graph(text)
    writer = Writer(graph)
    ends = [node.name for node in graph.node if node.op == "Placeholder"]
    results = [f"{node.name}:0" for node in graph.node if re.fullmatch(r"out\d+", node.name)]
    nodes = [node for node in graph.node if node.op != "Placeholder"]
    main = writer.define("f", ends, nodes, results)
    return "\n\n".join(["import numpy as np\nimport tensorflow as tf\n", *writer.definitions, main])
