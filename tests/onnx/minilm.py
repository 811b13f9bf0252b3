"""Writes the models of docs/onnx.md into a folder: Xenova/all-MiniLM-L6-v2, and its quantised
and optimised forms.

It needs a Python with onnx, onnxruntime, sympy and huggingface_hub.
"""

import os
import shutil
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from onnxruntime import quantization

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
os.chdir(folder)
shutil.copyfile(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), "float.onnx")
rng = np.random.default_rng(0)


def sentence():
    words = np.array([[101, *rng.integers(2000, 20000, 14), 102]])
    return {"input_ids": words, "attention_mask": 0 * words + 1, "token_type_ids": 0 * words}


class Sentences(quantization.CalibrationDataReader):
    left = 8

    def get_next(self):
        self.left -= 1
        return sentence() if self.left >= 0 else None


def optimise(name):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = f"{name}_optimised.onnx"
    onnxruntime.InferenceSession(f"{name}.onnx", options)


np.savez("sentence.npz", **sentence())
quantization.quantize_dynamic("float.onnx", "dynamic.onnx")
quantization.quantize_static(
    "float.onnx", "static.onnx", Sentences(), op_types_to_quantize=["MatMul"]
)
optimise("float")
optimise("dynamic")
