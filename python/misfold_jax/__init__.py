"""Saves a call of a JAX function as a case that misfold can judge, on any machine.

    import misfold_jax
    misfold_jax.dump(train_step, params, batch, dir="step")

and then `misfold judge step/case.mlir`. In a test, `misfold_jax.assert_correct` does both.
"""

import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from misfold_jax._call import Call

__all__ = ["assert_correct", "dump"]


def dump(
    f: Callable[..., Any],
    /,
    *args: Any,
    dir: str | os.PathLike[str],
    cuts: bool = False,
    **kwargs: Any,
) -> Path:
    """Runs `f(*args, **kwargs)` under `jax.jit`, writes the case to `dir`, and returns its path.

    The case is `case.mlir`, with the inputs in `in0.npy`, ... and what the backend gave in
    `out0.npy`, ... If `f` is jitted already, its static arguments, shardings and donation hold, so
    a donated argument is used up as by any call.

    With `cuts`, a second run adds intermediate values to the results, by which `misfold judge`
    finds a wrong op. If `f` has a keyword `dir` or `cuts`, bind that with `functools.partial`.
    """
    return Call(f, args, kwargs, repeatable=cuts).write(Path(dir), cuts)


def assert_correct(f: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Returns `f(*args, **kwargs)`, run under `jax.jit`, if `misfold judge` agrees with it.

    Any other verdict raises AssertionError, with the path of the case, which is then kept. The
    command is $MISFOLD, or else `misfold` on PATH.
    """
    __tracebackhide__ = True
    command = _find_misfold()
    call = Call(f, args, kwargs, repeatable=True)
    folder = Path(tempfile.mkdtemp(prefix="misfold-"))
    failure = None
    try:
        failure = _find_failure(command, call, folder)
    finally:
        if not failure:
            shutil.rmtree(folder)
    if failure:
        raise AssertionError(failure)
    return call.results


def _find_misfold() -> str:
    name = os.environ.get("MISFOLD") or "misfold"
    if command := shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts")):
        return command
    raise FileNotFoundError(
        f"cannot find the command {name!r}: put misfold on PATH, or set MISFOLD to its path"
    )


def _find_failure(command: str, call: Call, folder: Path) -> str | None:
    whole = _judge(command, call.write(folder / "whole", cuts=False))
    if whole["verdict"] == "agree":
        return None
    if whole["verdict"] == "unsupported":
        return _describe(whole)
    try:
        steps = _judge(command, call.write(folder / "cuts", cuts=True))
    except Exception as error:  # noqa: BLE001 - the verdict must not be lost to it
        return f"{_describe(whole)}\nThe run with cuts failed: {error}"
    # Cuts can hide a fault, so they overrule only a verdict that found none.
    if whole["verdict"] == "inconclusive" and steps["verdict"] == "agree":
        return None
    return f"{_describe(whole)}\nWith cuts, {_describe(steps)}"


def _judge(command: str, case: Path) -> dict[str, Any]:
    run = subprocess.run(
        [command, "judge", "--json", case], capture_output=True, text=True, errors="replace"
    )
    refusal = {"verdict": "unsupported", "reason": run.stderr.strip() or f"exit {run.returncode}"}
    verdict: dict[str, Any] = json.loads(run.stdout) if run.stdout else refusal
    return verdict | {"case": str(case)}


def _describe(verdict: dict[str, Any]) -> str:
    shown = [(k, v) for k, v in verdict.items() if k != "verdict" and v not in (None, [])]
    return f"misfold says {verdict['verdict']}" + "".join(f"\n  {k:<10} {v}" for k, v in shown)
