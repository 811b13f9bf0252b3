"""One call of a JAX function, and the case that records it."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

_LATITUDES = {"cuda": "gpu", "rocm": "gpu", "gpu": "gpu", "tpu": "tpu"}


class _Leaf(NamedTuple):
    name: str
    value: Any
    dtype: Any = None


class Call:
    """Runs the function. If `repeatable`, donated arguments are copied first, for the cuts."""

    def __init__(
        self, f: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], repeatable: bool
    ) -> None:
        jitted: Any = f if hasattr(f, "trace") else jax.jit(f)
        self._traced = jitted.trace(*args, **kwargs)
        self._lowered = self._traced.lower()
        self._leaves = _arguments(jitted, self._lowered, args, kwargs)
        self._inputs = _inputs(self._lowered, self._leaves)
        for i, info in enumerate(jax.tree.leaves(self._lowered.args_info)):
            if repeatable and info.donated and isinstance(self._leaves[i].value, jax.Array):
                self._leaves[i] = self._leaves[i]._replace(value=self._leaves[i].value.copy())
        self.results = jitted(*args, **kwargs)

    def write(self, folder: Path, cuts: bool) -> Path:
        results = jax.tree.leaves_with_path(self.results)
        observed = [_Leaf("result" + jax.tree_util.keystr(path), r) for path, r in results]
        if not cuts:
            return _write(folder, self._lowered, self._inputs, observed)
        lowered, values = self._run_with_cuts(observed)
        return _write(folder, lowered, _inputs(lowered, self._leaves), observed + values)

    def _run_with_cuts(self, plain: list[_Leaf]) -> tuple[Any, list[_Leaf]]:
        """The module, and the values that it returns after those of the plain run.

        Returning more values changes what is fused. A result that the plain run gave otherwise does
        not follow from these cuts, so the module computes it once more without them.
        """
        from misfold_jax._cuts import Cutter

        labels: list[str] = []

        def with_cuts(*leaves: Any) -> list[Any]:
            cutter = Cutter()
            results = cutter.run(self._traced.jaxpr, leaves, [True] * len(plain), None)
            usual = {*map(id, results)}
            cuts = [cut for key, cut in cutter.cuts.items() if key not in usual]
            labels[:] = [f"cut at {label}" for label, _ in cuts]
            return [*results, *(value for _, value in cuts)]

        options = dict(self._lowered._lowering._compiler_options_kvs)
        leaves = self._placed_leaves()
        values = jax.jit(with_cuts, compiler_options=options)(*leaves)
        differs = [
            _to_host(leaf.value).tobytes() != _to_host(value).tobytes()
            for leaf, value in zip(plain, values, strict=False)
        ]
        again = [i for i, differing in enumerate(differs) if differing]

        def with_both(*leaves: Any) -> list[Any]:
            cut = with_cuts(*leaves)
            uncut = Cutter().run(self._traced.jaxpr, leaves, differs, None) if again else []
            usual = [uncut[i] if differing else cut[i] for i, differing in enumerate(differs)]
            return [*usual, *cut[len(plain) :], *(cut[i] for i in again)]

        lowered = jax.jit(with_both).lower(*leaves)
        return lowered, [
            *map(_Leaf, labels, values[len(plain) :]),
            *(_Leaf(f"{plain[i].name} with cuts", values[i]) for i in again),
        ]

    def _placed_leaves(self) -> list[Any]:
        """On the devices, and with the shardings, that the function asks for."""
        arguments = _compile_arguments(self._lowered)
        leaves = [leaf.value for leaf in self._leaves]
        constants = len(self._lowered._lowering.const_args)
        kept = sorted(arguments["kept_var_idx"])
        for i, sharding in zip(kept, arguments["in_shardings"], strict=False):
            plain = i >= constants and not _is_key(leaves[i - constants])
            if plain and isinstance(sharding, jax.sharding.Sharding):
                leaves[i - constants] = jax.device_put(leaves[i - constants], sharding)
        return leaves


def _write(folder: Path, lowered: Any, inputs: list[_Leaf], observed: list[_Leaf]) -> Path:
    platform = _compile_arguments(lowered)["backend"].platform
    header = [
        f"version: jax {jax.__version__} on {platform}",
        "target: xla" if platform == "cpu" else f"target: xla:platform={platform}",
        f"latitude: {_LATITUDES.get(platform, 'relaxed')}",
    ]
    folder.mkdir(parents=True, exist_ok=True)
    # A dump that is cut short must not leave an earlier module beside later values.
    case = folder / "case.mlir"
    case.unlink(missing_ok=True)
    for key, stem, leaves in (("input", "in", inputs), ("observed", "out", observed)):
        for number, leaf in enumerate(leaves):
            value = leaf.value if key == "input" else _to_host(leaf.value)
            np.save(folder / f"{stem}{number}.npy", value)
            header.append(f"{stem}{number}: {' '.join(leaf.name.split())}")
            header.append(f"{key}: {stem}{number}.npy")
    module = re.sub(
        r'(?<=loc\(")[^"]+(?=":\d)',
        lambda found: _portable(found[0], Path.cwd()),
        lowered.as_text(debug_info=True),
    )
    case.write_text("".join(f"// {line}\n" for line in header) + module, "utf-8")
    return case


@functools.cache
def _portable(file: str, working_directory: Path) -> str:
    """A source file's name, without the folders of this machine. A library stays known as one."""
    path = Path(file)
    if library := re.search(r"(site|dist)-packages/.*", file):
        return library[0]
    if path.is_relative_to(working_directory) and working_directory.name:
        return path.relative_to(working_directory).as_posix()
    return path.name if path.is_absolute() else file


def _compile_arguments(lowered: Any) -> dict[str, Any]:
    """JAX has no public way to tell a module's backend, or which arguments it has kept."""
    return dict(lowered._lowering.compile_args)


def _arguments(
    jitted: Any, lowered: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> list[_Leaf]:
    """The leaves that are not static."""
    positional, named = lowered.args_info
    static = jitted._jit_info.static_argnums if len(positional) < len(args) else ()
    trees = {
        f"args[{i}]": a
        for i, a in enumerate(args)
        if i not in static and i - len(args) not in static
    } | {name: kwargs[name] for name in sorted(named)}
    infos = iter(jax.tree.leaves(lowered.args_info))
    return [
        _Leaf(name + jax.tree_util.keystr(path), value, next(infos).dtype)
        for name, tree in trees.items()
        for path, value in jax.tree.leaves_with_path(tree)
    ]


def _inputs(lowered: Any, arguments: list[_Leaf]) -> list[_Leaf]:
    """The arguments of @main, on the host: the leaves that are used."""
    # With jax_use_simplified_jaxpr_constants, what a function closes over comes first.
    constants = [_Leaf("a constant", value, value.dtype) for value in lowered._lowering.const_args]
    kept = _compile_arguments(lowered)["kept_var_idx"]
    return [
        _Leaf(name, _to_host(value, dtype))
        for i, (name, value, dtype) in enumerate(constants + arguments)
        if i in kept
    ]


def _is_key(value: Any) -> bool:
    return isinstance(value, jax.Array) and jax.dtypes.issubdtype(value.dtype, jax.dtypes.prng_key)


def _to_host(value: Any, dtype: Any = None) -> NDArray[Any]:
    """A copy that outlives donation, in the type that the module has for it."""
    if _is_key(value):
        return np.array(jax.random.key_data(value))
    if (value.dtype if dtype is None else dtype) == jax.dtypes.float0:
        return np.zeros(value.shape, bool)
    return np.array(value, dtype)
