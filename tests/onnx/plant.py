"""Plants a fault in one node of a model: python plant.py IN.onnx OUT.onnx NODE:OPERAND:FACTOR:TERM

That constant operand of the node whose name ends in NODE is multiplied by FACTOR, and gains TERM.
"""

import sys

import numpy as np
import onnx
from onnx import numpy_helper


def plant(model, fault):
    name, operand, factor, term = fault.split(":")
    graph = model.graph
    for node in [node for node in graph.node if node.name.endswith(name)]:
        tensor = next(t for t in graph.initializer if t.name == node.input[int(operand)])
        value = numpy_helper.to_array(tensor)
        changed = np.asarray(value * float(factor) + float(term), value.dtype)
        graph.initializer.append(numpy_helper.from_array(changed, "planted"))
        node.input[int(operand)] = "planted"
    return model


if __name__ == "__main__":
    onnx.save(plant(onnx.load(sys.argv[1]), sys.argv[3]), sys.argv[2])
