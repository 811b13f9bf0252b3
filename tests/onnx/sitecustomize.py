"""Plants a fault in ONNX Runtime: it runs each model as plant.py would change it.

Set MISFOLD_ONNXRUNTIME_PYTHON to the script `python` beside this, and PLANT to the fault.
"""

import os

import onnx
import onnxruntime
from plant import plant

REAL = onnxruntime.InferenceSession


def planted(serialised, *arguments, **options):
    model = plant(onnx.load_model_from_string(serialised), os.environ["PLANT"])
    return REAL(model.SerializeToString(), *arguments, **options)


onnxruntime.InferenceSession = planted
