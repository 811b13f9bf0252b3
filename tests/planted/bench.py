"""How many planted bugs each way of searching finds, and how soon: see docs/fuzzing.md."""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from cpu import run_for

METHODS = ("generation", "libfuzzer", "afl", "bytes")
STAGES = ("rewrite", "lower")
AFL_SETTINGS = (
    "AFL_NO_UI",
    "AFL_FAST_CAL",
    "AFL_SKIP_CPUFREQ",
    "AFL_NO_AFFINITY",
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES",
)


def planted_in(stage: str, chosen: str | None) -> list[str]:
    return [
        f"{path.name}:{number}"
        for path in sorted(Path("tests/planted").glob(f"{chosen or f'*-{stage}'}.rules"))
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if line.startswith("(")
    ]


def command_for(
    method: str, seed: int, work: Path, builds: argparse.Namespace
) -> tuple[list[str], dict[str, str]]:
    corpus = str(shutil.copytree("corpus/seeds", work / "corpus"))
    if method == "generation":
        return [f"{builds.plain}/fuzz/generate-planted", str(seed)], {}
    if method == "libfuzzer":
        flags = [f"-seed={seed}", "-max_len=65536", "-len_control=0", "-use_counters=0"]
        flags.append("-entropic=0")
        flags.append(f"-artifact_prefix={work}/")
        return [f"{builds.instrumented}/fuzz/libfuzzer-planted", *flags, corpus], {}
    settings = dict.fromkeys(AFL_SETTINGS, "1")
    if method == "afl":
        settings["AFL_CUSTOM_MUTATOR_LIBRARY"] = f"{builds.plain}/fuzz/afl-mutator.so"
        settings["AFL_CUSTOM_MUTATOR_ONLY"] = "1"
    flags = ["-s", str(seed), "-t", "10000", "-i", corpus, "-o", str(work / "out")]
    return ["afl-fuzz", *flags, "--", f"{builds.instrumented}/fuzz/afl-planted"], settings


def search(method: str, stage: str, seed: int, options: argparse.Namespace) -> dict[str, float]:
    """The CPU time at which each rule of the stage was found."""
    times: dict[str, float] = {}
    count = len(planted_in(stage, options.set))
    with tempfile.TemporaryDirectory() as folder:
        found, log = Path(folder, "found"), Path(folder, "log")
        found.touch()

        def is_done(used: float) -> bool:
            for label in found.read_text().split() if used <= options.seconds else []:
                times.setdefault(label, used)
            return len(times) == count

        command, settings = command_for(method, seed, Path(folder), options)
        settings |= {"MISFOLD_TARGET": stage, "PLANTED_LOG": str(found)}
        settings |= {"PLANTED_SET": options.set} if options.set else {}
        if run_for(command, settings, log, options.seconds, is_done)[1]:
            sys.exit(f"{log.read_text(errors='replace')[-4000:]}\n{method} ended early")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", action="append", choices=METHODS, help="default: all")
    parser.add_argument("--seed", action="append", type=int, help="default: 1")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time, for each stage")
    parser.add_argument("--plain", default="build", help="the optimised build")
    parser.add_argument("--instrumented", default="build-planted", help="the one with coverage")
    parser.add_argument("--set", choices=("tuned", "held-out"), help="default: the other files")
    options = parser.parse_args()
    stages = STAGES[:1] if options.set else STAGES
    planted = [label for stage in stages for label in planted_in(stage, options.set)]
    for method in options.method or METHODS:
        for seed in options.seed or [1]:
            times: dict[str, float] = {}
            for stage in stages:
                times |= search(method, stage, seed, options)
            summary = f"{method}, seed {seed}: {len(times)} of {len(planted)}"
            if times:
                summary += f", median {statistics.median(times.values()):.1f} s"
            print(summary)
            slowest = sorted(times, key=times.__getitem__)[-6:]
            print("  slowest:", ", ".join(f"{label} {times[label]:.1f} s" for label in slowest))
            print("  missed:", " ".join(each for each in planted if each not in times), flush=True)


if __name__ == "__main__":
    main()
