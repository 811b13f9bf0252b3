"""Plants a fault in LiteRT: it reads the zero point of one tensor as two more than it is.

Set MISFOLD_LITERT_PYTHON to the script `python` beside this, and PLANT to part of a tensor's name.
"""

import os

from ai_edge_litert import interpreter, schema_py_generated

REAL = interpreter.Interpreter


def planted(model_content, **options):
    model = bytearray(model_content)
    graph = schema_py_generated.Model.GetRootAs(model).Subgraphs(0)
    results = (graph.Operators(i).Outputs(0) for i in range(graph.OperatorsLength()))
    for tensor in map(graph.Tensors, results):
        if os.environ["PLANT"].encode() in tensor.Name():
            tensor.Quantization().ZeroPointAsNumpy()[0] += 2
            break
    return REAL(model_content=bytes(model), **options)


interpreter.Interpreter = planted
