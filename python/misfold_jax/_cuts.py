"""Runs a jaxpr again with its calls inlined, and collects the values at which to cut it."""

from collections.abc import Sequence
from typing import Any

import jax
from jax._src import source_info_util
from jax.extend import core

# Primitives that only wrap a jaxpr, and the parameter that holds it.
_CALLS = {
    "checkpoint": "jaxpr",
    "closed_call": "call_jaxpr",
    "core_call": "call_jaxpr",
    "custom_jvp_call": "call_jaxpr",
    "custom_vjp_call": "call_jaxpr",
    "jit": "jaxpr",
    "pjit": "jaxpr",
    "remat2": "jaxpr",
}
# Where rounding errors gather, or where misfold cannot look inside. Each is the start of a name.
_HEAVY = (
    *("dot_", "ragged_dot", "scaled_dot", "conv_", "fft", "reduce", "cum", "arg", "sort", "top_k"),
    *("scatter", "select_and_", "scan", "while", "cond", "shard_map", "pallas_", "ffi_", "custom_"),
    *("cholesky", "eig", "geqrf", "householder", "lu", "qr", "svd", "tri", "pure_callback"),
)
# These compute nothing, so what they make of a weight or of a cut is not worth saving.
_MOVING = {
    *("broadcast_in_dim", "concatenate", "convert_element_type", "copy", "dynamic_slice", "gather"),
    *("iota", "pad", "reshape", "rev", "sharding_constraint", "slice", "split", "squeeze"),
    *("stop_gradient", "transpose"),
}


def _is_variable(atom: Any) -> bool:
    return not isinstance(atom, core.Literal)


def _live(jaxpr: Any, wanted: Sequence[bool]) -> list[Any]:
    """The equations that the wanted results depend on, each with which of its own are used."""
    needed = {v for v, used in zip(jaxpr.outvars, wanted, strict=True) if used and _is_variable(v)}
    equations = []
    for equation in reversed(jaxpr.eqns):
        used = [v in needed for v in equation.outvars]
        if any(used) or equation.effects:
            equations.append((equation, used))
            needed.update(filter(_is_variable, equation.invars))
    return equations[::-1]


def _under(source: Any, call: Any) -> Any:
    """Where an equation came from, once it stands in the place of `call`."""
    own = source.traceback and source_info_util.user_frame(source.traceback)
    return source.replace(
        name_stack=call.name_stack + source.name_stack,
        traceback=source.traceback if own else call.traceback,
    )


class Cutter:
    """Use it under `jax.jit`. `cuts` has each value with a label, by the value's id."""

    def __init__(self) -> None:
        self.cuts: dict[int, tuple[str, Any]] = {}
        # What has been computed since the last cut. Holding the values keeps their ids unique.
        self._computed: dict[int, tuple[str, Any]] = {}

    def run(self, body: Any, arguments: Sequence[Any], wanted: Sequence[bool], call: Any) -> Any:
        jaxpr = getattr(body, "jaxpr", body)
        values = dict(zip(jaxpr.constvars, getattr(body, "consts", ()), strict=True))
        values.update(zip(jaxpr.invars, arguments, strict=True))

        def read(atom: Any) -> Any:
            return values.get(atom) if _is_variable(atom) else atom.val

        for equation, used in _live(jaxpr, wanted):
            source = _under(equation.source_info, call) if call else equation.source_info
            operands = [*map(read, equation.invars)]
            if inner := _CALLS.get(equation.primitive.name):
                results = self.run(equation.params[inner], operands, used, source)
            else:
                results = self._apply(jaxpr, equation.replace(source_info=source), operands, used)
            values.update(zip(equation.outvars, results, strict=True))
        return [*map(read, jaxpr.outvars)]

    def _apply(self, jaxpr: Any, equation: Any, operands: list[Any], used: list[bool]) -> Any:
        given = {v: x for v, x in zip(equation.invars, operands, strict=True) if _is_variable(v)}
        alone = core.Jaxpr(
            [],
            [*given],
            equation.outvars,
            [equation],
            equation.effects,
            jaxpr.debug_info._replace(arg_names=None, result_paths=None),
        )
        results = jax.core.eval_jaxpr(alone, [], *given.values())
        name = equation.primitive.name
        label = f"{equation.source_info.name_stack}/{name}".lstrip("/")
        made = {id(r): (label, r) for r, u in zip(results, used, strict=True) if u and _saves(r)}
        computed = [key for key in map(id, operands) if key in self._computed]
        if name.startswith(_HEAVY) and name != "reduce_precision":
            self.cuts |= {key: self._computed.pop(key) for key in dict.fromkeys(computed)} | made
        elif computed or name not in _MOVING:
            self._computed |= made
        return results


def _saves(value: Any) -> bool:
    """Tokens, references and keys are no arrays of numbers."""
    return isinstance(value, jax.Array) and jax.dtypes.issubdtype(value.dtype, jax.numpy.number)
