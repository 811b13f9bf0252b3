# XLA:CPU as a run: target. It gets a folder, and leaves the results there.
import sys
from pathlib import Path

import numpy as np
from jaxlib import _jax, xla_client

folder, client = Path(sys.argv[1]), xla_client.make_cpu_client(asynchronous=False)
cpu = client.local_devices()[:1]
program = client.compile_and_load((folder / "module.mlir").read_text(), cpu, _jax.CompileOptions())
whole, buffers = _jax.GSPMDSharding(cpu, xla_client.HloSharding.replicate()), []
for i in range(len(list(folder.glob("in*.npy")))):
    array = np.load(folder / f"in{i}.npy")
    like = type("Like", (), {"shape": array.shape, "dtype": array.dtype, "weak_type": False})
    buffers.append(_jax.batched_device_put(like, whole, [array], cpu, enable_x64=True))
results = program.execute_sharded(buffers).disassemble_into_single_device_arrays()
for i, (result,) in enumerate(results):
    np.save(folder / f"out{i}.npy", result._single_device_array_to_np_array_did_copy()[0])
