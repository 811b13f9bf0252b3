"""Writes the models of docs/litert.md into a folder. Run it with a Python that has TensorFlow."""

import sys
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

keras.utils.set_random_seed(1)
rng = np.random.default_rng(0)


def images(count):
    """Blotches with noise on them, so that features differ."""
    blotches = tf.image.resize(rng.uniform(-1, 1, (count, 14, 14, 3)), (224, 224)).numpy()
    return blotches * 0.7 + rng.uniform(-0.3, 0.3, (count, 224, 224, 3)).astype(np.float32)


# The weights are random. One step of training sets the statistics of each normalisation.
model = keras.applications.MobileNetV2(weights=None)
for layer in model.layers:
    if isinstance(layer, keras.layers.BatchNormalization):
        layer.momentum = 0.0
model(images(4), training=True)
folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
np.save(folder / "image.npy", images(1))
model.export(folder / "saved", verbose=False)

for kind in ("int8", "dynamic", "float"):
    converter = tf.lite.TFLiteConverter.from_saved_model(str(folder / "saved"))
    if kind != "float":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if kind == "int8":
        converter.representative_dataset = lambda: ([images(1)] for _ in range(4))
        converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
        converter.inference_input_type = converter.inference_output_type = tf.int8
    (folder / f"mobilenet_{kind}.tflite").write_bytes(converter.convert())
