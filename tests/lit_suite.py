"""Judges the functions of upstream's lit tests before and after their own passes.

    python3 tests/lit_suite.py build/misfold /usr/lib/llvm-22/bin/mlir-opt FOLDER_OR_FILE...

A file counts with its first RUN line that names a pass, and a part of it if that mlir-opt takes it.
"""

import argparse
import collections
import json
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

SEPARATOR = re.compile(r"(?m)^// -----.*\n")
FUNCTION = re.compile(r"(?m)^ *func\.func (?!private)")
NO_PASS = re.compile(r"--?(mlir-|split-input|verify-|allow-unregistered|no-implicit|o$)")
# These print, put the answer of an analysis or a builder in place of a marker, or turn ops into
# calls or into those of dialects that misfold does not claim.
NO_TRANSFORM = re.compile(
    "test-print|analysis-only|dependence-check|tosa-validate"
    "|reify-value-bounds|test-create-vector-broadcast|linalg-to-std|llvm|gpu|spirv"
)


def own_flags(path):
    text = re.sub(r"\\\s*\n// RUN:", " ", path.read_text(errors="replace"))
    for command in re.findall(r"// RUN: *mlir-opt ([^|\n]*)", text):
        words = shlex.split(re.sub(r"%[pS]", str(path.parent), command))
        flags = [w for w in words if w not in ("%s", "<", "2>&1") and not NO_PASS.match(w)]
        if flags and not NO_TRANSFORM.search(" ".join(flags)):
            return flags
    return None


def transformed(opt, flags, path, output):
    """The parts that the tool takes, before and after. Scripts may print to standard output."""
    command = [opt, "--allow-unregistered-dialect", "--split-input-file", *flags, path]
    output.write_text("")
    with output.open(errors="replace") as kept:  # the tool removes it if any part fails
        subprocess.run([*command, "-o", output], capture_output=True, check=False)
        before, after = SEPARATOR.split(path.read_text()), SEPARATOR.split(kept.read())
    pairs = zip(before, after, strict=True) if len(before) == len(after) else []
    return [(old, new) for old, new in pairs if new.strip() and "func.func" in old]


def cause(reason):
    reason = re.sub(r"^on line \d+( of \S+)?, ", "", reason)
    return re.sub(r"(tensor|memref|vector)<[^ ]*>|%\w+|@\w+|\d+", "_", reason)[:100]


def judge(options, path, folder):
    """The verdict on each function, or why it has none."""
    flags = own_flags(path)
    pairs = transformed(options.opt, flags, path, folder / "output.mlir") if flags else []
    if not pairs:
        return
    for name, parts in zip(("before", "after"), zip(*pairs, strict=True), strict=True):
        (folder / f"{name}.mlir").write_text("// -----\n".join(parts))
    command = [options.misfold, "diff", folder / "before.mlir", "--against", folder / "after.mlir"]
    command += ["--all-functions", "--split-input-file", "--latitude", "strict", "--json"]
    run = subprocess.run([*command, "--jobs", "1"], capture_output=True, text=True, check=False)
    report = json.loads(run.stdout or '{"functions": [], "skipped": []}')
    left = sum(len(FUNCTION.findall(old)) for old, _ in pairs)
    unread = None if run.stdout else f"misfold fails: {run.stderr.strip()[-80:]}"
    for function in report["functions"] + report["skipped"]:
        verdict, reason = function.get("verdict"), function.get("reason", "")
        if verdict == "miscompile" or (options.verbose and verdict != "agree"):
            print(f"{path}: {function.get('name')}: {verdict or 'skipped'}: {reason}", flush=True)
        if "name" not in function:
            unread = cause(reason)
            continue
        left -= 1
        if "judged through its callers" not in reason:
            yield verdict if verdict in ("agree", "miscompile") else cause(reason)
    if unread:
        yield from [unread] * left


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("misfold")
    parser.add_argument("opt")
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--verbose", action="store_true", help="name each that is not judged")
    options = parser.parse_args()
    counts = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for top in options.paths:
            for path in sorted(top.rglob("*.mlir")) if top.is_dir() else [top]:
                counts.update(judge(options, path, Path(folder)))
    judged, total = counts["agree"] + counts["miscompile"], sum(counts.values())
    print(f"{judged} of {total} functions judged ({100 * judged / max(total, 1):.1f}%)")
    for outcome, count in counts.most_common():
        print(f"{count:6} {outcome}")


if __name__ == "__main__":
    main()
