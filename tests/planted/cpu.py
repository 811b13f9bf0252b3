"""Runs a fuzzer for an amount of CPU time, its children's included."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path


def cpu_seconds(process: int) -> float:
    """Of a process, the children that it has waited for, and those that still live."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return 0.0
    own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own + sum(cpu_seconds(int(child)) for child in children)


def run_for(
    command: list[str],
    environment: dict[str, str],
    log: Path,
    seconds: float,
    is_done: Callable[[float], bool],
) -> tuple[float, bool]:
    """Returns the time used, and whether the command ended by itself."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=os.environ | environment, stdout=output, stderr=output
        )
    used = 0.0
    while process.poll() is None:
        time.sleep(0.1)
        used = max(used, cpu_seconds(process.pid))
        if is_done(used) or used >= seconds:
            process.terminate()
            process.wait()
            return used, False
    return used, True
