"""Writes a dense layer as TensorFlow saves it, to the folder in the first argument."""

import sys
from pathlib import Path

import tensorflow as tf

folder = Path(sys.argv[1])
WEIGHTS, BIAS = [[1.0, 2.0], [3.0, 4.0]], [10.0, 20.0]


class Dense(tf.Module):
    def __init__(self):
        self.unused, self.weights, self.bias = (
            tf.Variable(7),
            tf.Variable(WEIGHTS),
            tf.Variable(BIAS),
        )

    @tf.function(input_signature=[tf.TensorSpec([None, 2]), tf.TensorSpec([])])
    def __call__(self, x, scale):
        return {"y": tf.nn.relu(x @ self.weights + self.bias) * scale}


tf.saved_model.save(Dense(), str(folder / "model"))

v1 = tf.compat.v1
with tf.Graph().as_default(), v1.Session() as session:
    x, scale = v1.placeholder("float", [None, 2], "x"), v1.placeholder("float", [], "scale")
    weights, bias = v1.Variable(WEIGHTS, use_resource=False), v1.Variable(BIAS, use_resource=True)
    y = tf.multiply(tf.nn.relu(x @ weights + bias), scale, "y")
    session.run(v1.global_variables_initializer())
    v1.saved_model.simple_save(session, str(folder / "old"), {"x": x, "scale": scale}, {"y": y})
    frozen = v1.graph_util.convert_variables_to_constants(session, session.graph_def, ["y"])
    (folder / "frozen.pb").write_bytes(frozen.SerializeToString())
