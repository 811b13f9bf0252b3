"""Writes the small models of onnx_test.c into the current folder."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from onnxruntime import quantization

rng = np.random.default_rng(0)
OPSETS = [helper.make_opsetid("", 17)]
WIDTH, LAYERS = 32, 8


def value(name):
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", 4, WIDTH])


def model_of(nodes, weights, **more):
    tensors = [numpy_helper.from_array(np.float32(a), name) for name, a in weights.items()]
    graph = helper.make_graph(nodes, "net", [value("x")], [value("y")], tensors)
    return helper.make_model(graph, ir_version=10, **({"opset_imports": OPSETS} | more))


def deep_model():
    """Dense layers with a Gelu, a residual and a norm each, so many that no bounds get through."""
    nodes, weights = [], {"root": np.sqrt(2), "one": 1, "half": 0.5}

    def node(op, *inputs):
        name = f"layer{layer}/{op}{len(nodes) % 9 if op in ('Add', 'Mul') else ''}"
        nodes.append(helper.make_node(op, inputs, [f"{name}_output"], name))
        return f"{name}_output"

    def weight(*shape, spread):
        weights[f"w{len(weights)}"] = rng.normal(0, spread, shape)
        return f"w{len(weights) - 1}"

    x = "x"
    for layer in range(LAYERS):  # noqa: B007 - node() reads it
        h = node(
            "Add", node("MatMul", x, weight(WIDTH, WIDTH, spread=0.2)), weight(WIDTH, spread=1)
        )
        h = node(
            "Mul", node("Mul", h, node("Add", node("Erf", node("Div", h, "root")), "one")), "half"
        )
        x = node("LayerNormalization", node("Add", h, x), *(weight(WIDTH, spread=1) for _ in "sb"))
    nodes[-1].output[0] = "y"
    return model_of(nodes, weights)


def optimise(name):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = f"{name}_optimised.onnx"
    onnxruntime.InferenceSession(f"{name}.onnx", options)


def sample():
    return rng.normal(0, 1, (2, 4, WIDTH)).astype(np.float32)


class Samples(quantization.CalibrationDataReader):
    left = 4

    def get_next(self):
        self.left -= 1
        return {"x": sample()} if self.left >= 0 else None


np.save("x.npy", sample())
onnx.save(deep_model(), "float.onnx")
quantization.quantize_dynamic("float.onnx", "dynamic.onnx")
quantization.quantize_static(
    "float.onnx", "static.onnx", Samples(), op_types_to_quantize=["MatMul"]
)
for kind in ("float", "dynamic", "static"):
    optimise(kind)

# y = 3x - 1, saved in several ways.
numbers = {"three": np.full(WIDTH, 3), "one": 1}
line = [
    helper.make_node("Mul", ["x", "three"], ["t"]),
    helper.make_node("Sub", ["t", "one"], ["y"]),
]
onnx.save(model_of(line, numbers), "line.onnx")
onnx.save(model_of(line[::-1], numbers), "unsorted.onnx")
function = helper.make_function("my", "Line", ["x", "three", "one"], ["y"], line, OPSETS)
call = helper.make_node("Line", ["x", "three", "one"], ["y"], domain="my")
imports = [*OPSETS, helper.make_opsetid("my", 1)]
onnx.save(model_of([call], numbers, functions=[function], opset_imports=imports), "function.onnx")
os.mkdir("apart")
external = model_of(line, numbers)
onnx.save(
    external, "apart/line.onnx", save_as_external_data=True, location="data", size_threshold=64
)
external.graph.initializer[0].external_data[0].value = "../apart/data"
os.mkdir("outside")
with open("outside/line.onnx", "wb") as file:
    file.write(external.SerializeToString())
