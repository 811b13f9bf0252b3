"""Writes functions as users save them, with their values, to the folder in the first argument.

Serialising needs flatbuffers, which jax does not bring. So tests/jax/layer.export is kept, and is
written again only if its path is a second argument.
"""

import json
import struct
import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import export

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
random = np.random.default_rng(0)


def layer(params, x):
    with jax.named_scope("h.0"):
        hidden = jax.nn.relu(x @ params["fc"]["w"].T + params["fc"]["b"])
    cube = hidden.reshape(-1, 2, 4).transpose(2, 0, 1)
    return jnp.cumsum(cube.reshape(4, -1).T, 1) / x.shape[0]


def save_safetensors(path, arrays):
    header, offset = {"__metadata__": {"format": "np"}}, 0
    for name, array in arrays.items():
        ends = [offset, offset := offset + array.nbytes]
        header[name] = {"dtype": "F32", "shape": array.shape, "data_offsets": ends}
    text = json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text + b"".join(map(bytes, arrays.values())))


w, b, x = (random.normal(size=shape).astype("f") for shape in ((8, 3), 8, (5, 3)))
params = {"fc": {"w": w, "b": b}}
save_safetensors(folder / "weights.safetensors", {"unused": x, "fc.w": w, "fc.b": b})
np.savez(folder / "weights.npz", **{"fc/w": w, "fc/b": b})
np.save(folder / "x.npy", x)
np.save(folder / "none.npy", x[:0])
np.save(folder / "y.npy", jax.jit(layer)(params, x))

lowered = jax.jit(layer).lower(params, x)
(folder / "optimised.hlo").write_text(lowered.compile().as_text())
with open(folder / "layer.mlirbc", "wb") as file:
    lowered.compiler_ir().operation.write_bytecode(file)
batch = jax.ShapeDtypeStruct(export.symbolic_shape("batch, 3"), "f")
exported = export.export(jax.jit(layer))(params, batch)
(folder / "portable.mlirbc").write_bytes(exported.mlir_module_serialized)
for path in sys.argv[2:]:
    Path(path).write_bytes(exported.serialize(vjp_order=1))
