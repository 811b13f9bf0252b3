"""Python source that builds a model with onnx.helper, for a reproducer."""

import re
from typing import Any

CONSTANT = """
def constant(name, kind, shape, values):
    array = np.array(values, helper.tensor_dtype_to_np_dtype(kind))
    return numpy_helper.from_array(array.reshape(shape), name)

"""


def literal(value: Any) -> str:
    return re.sub(r"(?<![\w'])(nan|inf)(?![\w'])", r"np.\1", repr(value))


def tensor_source(tensor: Any) -> str:
    from onnx import TensorProto, numpy_helper

    array = numpy_helper.to_array(tensor)
    kind = TensorProto.DataType.Name(tensor.data_type)
    values = array.reshape(-1).tolist()
    return f"constant({tensor.name!r}, TensorProto.{kind}, {list(array.shape)}, {literal(values)})"


def value_source(value: Any) -> str:
    from onnx import TensorProto

    tensor = value.type.tensor_type
    sizes = [d.dim_value if d.HasField("dim_value") else None for d in tensor.shape.dim]
    kind = TensorProto.DataType.Name(tensor.elem_type)
    shape = sizes if tensor.HasField("shape") else None
    return f"helper.make_tensor_value_info({value.name!r}, TensorProto.{kind}, {shape})"


def node_source(node: Any, indent: str) -> str:
    from onnx import helper

    arguments = [repr(node.op_type), repr(list(node.input)), repr(list(node.output))]
    arguments += [f"domain={node.domain!r}"] if node.domain else []
    for attribute in node.attribute:
        value = helper.get_attribute_value(attribute)
        if attribute.HasField("g"):
            text = graph_source(value, indent)
        elif attribute.HasField("t"):
            text = tensor_source(value)
        else:
            text = literal(value)
        plain = attribute.name.isidentifier()
        arguments.append(
            f"{attribute.name}={text}" if plain else f"**{{{attribute.name!r}: {text}}}"
        )
    return f"helper.make_node({', '.join(arguments)})"


def graph_source(graph: Any, indent: str) -> str:
    inner = indent + 8 * " "
    lists = {
        "inputs": [value_source(value) for value in graph.input],
        "initializer": [tensor_source(tensor) for tensor in graph.initializer],
        "nodes": [node_source(node, inner) for node in graph.node],
        "outputs": [value_source(value) for value in graph.output],
    }
    lines = ["helper.make_graph(", f"{indent}    name={graph.name!r},"]
    for key, items in lists.items():
        lines += [f"{indent}    {key}=[", *(f"{inner}{item}," for item in items), f"{indent}    ],"]
    return "\n".join([*lines, f"{indent})"])


def source_of(serialised: bytes) -> str:
    """It defines make_model()."""
    import onnx

    model = onnx.load_model_from_string(serialised)
    opsets = ", ".join(
        f"helper.make_opsetid({o.domain!r}, {o.version})" for o in model.opset_import
    )
    graph = graph_source(model.graph, 4 * " ")
    return f"""import numpy as np
from onnx import TensorProto, helper, numpy_helper

{CONSTANT if "constant(" in graph else ""}
def make_model():
    graph = {graph}
    return helper.make_model(graph, opset_imports=[{opsets}], ir_version={model.ir_version})
"""
