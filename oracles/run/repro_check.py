"""The end of every repro.py: runs the case, and exits with 1 while the bug is there."""

import multiprocessing
import sys
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from arrays import Array, dtype_of

GONE, THERE, UNKNOWN = range(3)


def make_array(description: dict[str, Any]) -> Array:
    """Complex numbers are listed as real and imaginary parts in turn."""
    dtype = dtype_of(description["type"])
    if dtype.hasobject:
        return np.array(description["values"], dtype).reshape(description["shape"])
    parts = np.array(description["values"], np.zeros(0, dtype).real.dtype)
    return parts.view(dtype).reshape(description["shape"])


def is_permitted(value: Any, permitted: Any) -> bool:
    """`permitted` is None for any value, (lowest, highest), the one right value, or a list."""
    if permitted is None:
        return True
    if isinstance(permitted, list):
        return any(is_permitted(value, one) for one in permitted)
    if isinstance(permitted, tuple):
        return bool(permitted[0] <= value <= permitted[1])
    return repr(value) == repr(permitted)


def count_wrong(number: int, result: Array, wanted: dict[str, Any]) -> int:
    if result.dtype != dtype_of(wanted["type"]) or list(result.shape) != wanted["shape"]:
        print(f"result {number} is {result.dtype}{list(result.shape)}, which is the wrong type")
        return 1
    values = np.ascontiguousarray(result).reshape(-1).view(result.real.dtype).tolist()
    wrong = [i for i, value in enumerate(values) if not is_permitted(value, wanted["values"][i])]
    for i in wrong[:10]:
        print(f"result {number}, value {i}: got {values[i]}, permitted {wanted['values'][i]}")
    return len(wrong)


def check(run: Callable[..., Any], module: str, case: dict[str, Any]) -> None:
    try:
        answer = run(module, case["options"], [[make_array(a) for a in case["inputs"]]])
    except Exception:  # noqa: BLE001 - each engine has errors of its own
        traceback.print_exc()
        sys.exit(THERE if case["verdict"] in ("crash", "unsupported") else UNKNOWN)
    count = len(answer if isinstance(answer, str) else answer[0])
    if not count and case["results"]:
        print("The engine gave nothing.")
        sys.exit(UNKNOWN)
    if isinstance(answer, str):
        print(answer)
        wrong = int(answer == case.get("output"))
    elif count != case["results"]:
        print(f"There are {count} results, but there must be {case['results']}.")
        wrong = 1
    else:
        wrong = sum(count_wrong(i, answer[0][i], w) for i, w in enumerate(case["permitted"]))
    sys.exit(THERE if wrong else GONE)


def reproduce(run: Callable[..., Any], module: str, case: dict[str, Any]) -> None:
    """The engine runs in a child, since the bug may be that it dies or never ends."""
    child = multiprocessing.get_context("fork").Process(target=check, args=(run, module, case))
    child.start()
    child.join(case["seconds"] if case["verdict"] == "timeout" else None)
    status = child.exitcode
    if status is None:
        child.kill()
        print(f"The engine is still running after {case['seconds']} s.")
    elif status < 0:
        print(f"The engine died of signal {-status}.")
    if status not in (GONE, UNKNOWN):
        status = THERE
    print(("The bug is gone.", "The bug is there.", "The engine cannot run the case.")[status])
    sys.exit(status)
