"""Saves a call of a JAX function as a case that misfold can judge, on any machine.

    import misfold_jax
    misfold_jax.dump(train_step, params, batch, dir="step")

and then `misfold judge step/case.mlir`.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

__all__ = ["dump"]

_LATITUDES = {"cuda": "gpu", "rocm": "gpu", "gpu": "gpu", "tpu": "tpu"}


class _Leaf(NamedTuple):
    name: str
    value: NDArray[Any]


def dump(f: Callable[..., Any], /, *args: Any, dir: str | os.PathLike[str], **kwargs: Any) -> Path:
    """Runs `f(*args, **kwargs)` under `jax.jit`, writes the case to `dir`, and returns its path.

    The case is `case.mlir`, with the inputs in `in0.npy`, ... and what the backend gave in
    `out0.npy`, ... If `f` is jitted already, its static arguments, shardings and donation hold, so
    a donated argument is used up as by any call.
    """
    jitted: Any = f if hasattr(f, "lower") else jax.jit(f)
    lowered = jitted.lower(*args, **kwargs)
    inputs = _inputs(jitted, lowered, args, kwargs)
    results = jax.tree.leaves_with_path(jitted(*args, **kwargs))
    observed = [_Leaf("result" + jax.tree_util.keystr(path), _to_host(r)) for path, r in results]

    platform = _compile_arguments(lowered)["backend"].platform
    header = [
        f"version: jax {jax.__version__} on {platform}",
        "target: xla" if platform == "cpu" else f"target: xla:platform={platform}",
        f"latitude: {_LATITUDES.get(platform, 'relaxed')}",
    ]
    folder = Path(dir)
    folder.mkdir(parents=True, exist_ok=True)
    # A dump that is cut short must not leave an earlier module beside later values.
    case = folder / "case.mlir"
    case.unlink(missing_ok=True)
    for key, stem, leaves in (("input", "in", inputs), ("observed", "out", observed)):
        for number, leaf in enumerate(leaves):
            np.save(folder / f"{stem}{number}.npy", leaf.value)
            header.append(f"{stem}{number}: {' '.join(leaf.name.split())}")
            header.append(f"{key}: {stem}{number}.npy")
    case.write_text("".join(f"// {line}\n" for line in header) + lowered.as_text(), "utf-8")
    return case


def _compile_arguments(lowered: Any) -> dict[str, Any]:
    """JAX has no public way to tell a module's backend, or which arguments it has kept."""
    return dict(lowered._lowering.compile_args)


def _inputs(
    jitted: Any, lowered: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> list[_Leaf]:
    """The arguments of @main: the leaves that are neither static nor unused."""
    positional, named = lowered.args_info
    static = jitted._jit_info.static_argnums if len(positional) < len(args) else ()
    trees = {
        f"args[{i}]": a
        for i, a in enumerate(args)
        if i not in static and i - len(args) not in static
    } | {name: kwargs[name] for name in sorted(named)}
    # With jax_use_simplified_jaxpr_constants, what a function closes over comes first.
    leaves = [("a constant", value, value.dtype) for value in lowered._lowering.const_args]
    infos = iter(jax.tree.leaves(lowered.args_info))
    for name, tree in trees.items():
        for path, value in jax.tree.leaves_with_path(tree):
            leaves.append((name + jax.tree_util.keystr(path), value, next(infos).dtype))
    kept = _compile_arguments(lowered)["kept_var_idx"]
    return [
        _Leaf(name, _to_host(value, dtype))
        for i, (name, value, dtype) in enumerate(leaves)
        if i in kept
    ]


def _to_host(value: Any, dtype: Any = None) -> NDArray[Any]:
    """A copy that outlives donation, in the type that the module has for it."""
    if isinstance(value, jax.Array) and jax.dtypes.issubdtype(value.dtype, jax.dtypes.prng_key):
        return np.array(jax.random.key_data(value))
    if (value.dtype if dtype is None else dtype) == jax.dtypes.float0:
        return np.zeros(value.shape, bool)
    return np.array(value, dtype)
