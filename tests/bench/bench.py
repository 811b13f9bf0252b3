"""Measures misfold's speed and memory, beside its peers'. Times are CPU seconds.

Run it with `./run bench [NAME...]`, which gives it the build folder and a Python with jaxlib.
"""

import functools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "oracles" / "run"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "oracles" / "engines" / "xla"))
from stablehlo_engine import ir, new_context, stablehlo, to_attribute

ROOT = Path(__file__).resolve().parents[2]
MISFOLD, RATES = Path(sys.argv[1]) / "misfold", Path(sys.argv[1]) / "bench-rates"
SHARED = os.environ.get("MISFOLD_SHARED", Path(__file__).resolve().parents[3] / "shared")
MODELS = Path(SHARED) / "exported" / "jax"
CHEAP_XLA = "xla:xla_backend_optimization_level=0,xla_cpu_parallel_codegen_split_count=1"


def measure(*arguments, folder):
    """The output, CPU seconds and peak megabytes of one run of misfold.

    A child's peak starts at its parent's, so a small shell forks it and this process stays small.
    """
    with open(folder / "stdout", "w") as out:
        command = ["sh", "-c", '"$@"; true', "sh", MISFOLD, *map(str, arguments)]
        child = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        usage = os.wait4(child.pid, 0)[2]
    output = (folder / "stdout").read_text()
    if not output:
        raise SystemExit(f"misfold {arguments[0]} printed nothing")
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def rates(*arguments):
    """The seconds that tests/bench/rates.c prints."""
    output = subprocess.check_output([RATES, *map(str, arguments)], text=True)
    return np.array(output.split(), float)


def write_chain(path, ops):
    names = ["add", "multiply", "maximum", "subtract"]
    with open(path, "w") as out:
        out.write("// input: dense<1> : tensor<4x8xi32>\n")
        out.write("func.func @main(%v0: tensor<4x8xi32>) -> tensor<4x8xi32> {\n")
        for i in range(ops):
            op = f"stablehlo.{names[i % 4]} %v{i}, %v{max(i - 7, 0)}"
            out.write(f"  %v{i + 1} = {op} : tensor<4x8xi32>\n")
        out.write(f"  return %v{ops} : tensor<4x8xi32>\n}}\n")


def scaling(folder):
    for ops in (10_000, 100_000, 1_000_000):
        write_chain(folder / "chain.mlir", ops)
        _, seconds, peak = measure("eval", folder / "chain.mlir", folder=folder)
        print(f"parse, verify and evaluate {ops:,} ops: {seconds:.3f} s, {peak:.0f} MB")


def weights(folder):
    width, layers = 1000, 25
    vector, matrix = f"tensor<1x{width}xf32>", f"tensor<{width}x{width}xf32>"
    random = np.random.default_rng(0)
    with open(folder / "model.mlir", "w") as out:
        out.write(f"// input: dense<0.5> : {vector}\n")
        out.write(f"func.func @main(%x0: {vector}) -> {vector} {{\n")
        for i in range(layers):
            data = (random.standard_normal(width * width, np.float32) / 32).tobytes().hex()
            out.write(f'  %w{i} = stablehlo.constant dense<"0x{data}"> : {matrix}\n')
            out.write(f"  %y{i} = stablehlo.dot %x{i}, %w{i} : ({vector}, {matrix}) -> {vector}\n")
            out.write(f"  %x{i + 1} = stablehlo.tanh %y{i} : {vector}\n")
        out.write(f"  return %x{layers} : {vector}\n}}\n")
    for flags in ([], ["--envelope"]):
        _, seconds, peak = measure("eval", folder / "model.mlir", *flags, folder=folder)
        print(
            f"{' '.join(['eval', *flags])} with 100 MB of weights: {seconds:.2f} s, {peak:.0f} MB"
        )


def in_python(script, python=sys.executable):
    """The last number that a script prints, run apart and with one thread for NumPy."""
    paths = [ROOT / "python", ROOT / "tests" / "jax", *filter(None, [os.getenv("PYTHONPATH")])]
    settings = {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": ":".join(map(str, paths))}
    output = subprocess.check_output([python, "-c", script], env=os.environ | settings, text=True)
    return float(output.split()[-1])


def race(name, case, peer, peer_name, folder, runs):
    """Whole commands on one thread, and then the wall time of the first on two."""
    evaluate = ("eval", case, "--envelope", "--output-dir", folder / "results")
    for command in (evaluate, ("judge", case)):
        seconds, peak = min(measure(*command, "-j1", folder=folder)[1:] for _ in range(runs))
        print(f"{name}, {'with its envelope' if command == evaluate else 'judged'}:", end="")
        print(f" {seconds:.2f} s, {seconds / peer:.1f} times {peer_name}, {peak:.0f} MB")
    one, two = (
        min(timeit.repeat(partial_run, number=1, repeat=runs))
        for jobs in ("-j1", "-j2")
        for partial_run in [functools.partial(measure, "judge", case, jobs, folder=folder)]
    )
    print(f"{name}, judged on two threads against one: {one / two:.2f} times")


def matmul(folder):
    matrix = "tensor<1024x1024xf32>"
    (folder / "matmul.mlir").write_text(
        "// input: a.npy\n// input: b.npy\n// observed: c.npy\n"
        f"func.func @main(%a: {matrix}, %b: {matrix}) -> {matrix} {{\n"
        f"  %c = stablehlo.dot %a, %b : ({matrix}, {matrix}) -> {matrix}\n"
        f"  return %c : {matrix}\n}}\n"
    )
    peer = in_python(f"""
import numpy as np, os, time, timeit
os.chdir({str(folder)!r})
a, b = np.random.default_rng(0).standard_normal((2, 1024, 1024), np.float32)
np.save("a", a), np.save("b", b), np.save("c", a @ b)
a, b = a.astype(float), b.astype(float)
print(min(timeit.repeat(lambda: a @ b, timer=time.process_time, number=1, repeat=10)))
""")
    race("1024³ matmul", folder / "matmul.mlir", peer, f"NumPy's {peer:.3f} s in f64", folder, 10)


def gpt2(folder):
    """Only on request, since it downloads the weights."""
    script = f"""
import jax, misfold_jax, real_models, time, timeit
function, arguments = real_models.load("gpt2")
misfold_jax.dump(function, *arguments, dir={str(folder / "gpt2")!r})
function, arguments = jax.jit(function), jax.device_put(arguments)
run = lambda: function(*arguments).block_until_ready()
print(min(timeit.repeat(run, timer=time.process_time, number=1, repeat=6)))
"""
    peer = in_python(script, os.environ["MISFOLD_JAX_PYTHON"])
    size = sum(path.stat().st_size for path in (folder / "gpt2").glob("in*.npy"))
    name = f"GPT-2 with {size / 1e6:.0f} MB of weights"
    race(name, folder / "gpt2" / "case.mlir", peer, f"XLA's {peer:.2f} s", folder, 3)


def throughput(folder):
    for target, cases in (("rewrite", 20_000), ("lower", 3000), ("native", 3000)):
        flags = ["--target", target, "--cases", cases, "--jobs", 1, "--seed", 1, "--json"]
        output, seconds, _ = measure("fuzz", *flags, "--out", folder / "out", folder=folder)
        print(f"{target}: {json.loads(output)['cases'] / seconds:.0f} cases of 20 ops a second")


def parsing(folder):
    """Generated modules, nested in one. misfold's time includes starting and reading the file."""
    cases, _, _ = measure("gen", "--count", 5000, "--seed", 1, folder=folder)
    text = re.sub(r"(?m)^//.*\n", "", cases)
    text += "func.func @first() -> tensor<i1> {\n"
    text += "  %0 = stablehlo.constant dense<true> : tensor<i1>\n  return %0 : tensor<i1>\n}\n"
    (folder / "many.mlir").write_text(text)
    run = ("eval", folder / "many.mlir", "--entry", "first")
    ours = min(measure(*run, folder=folder)[1] for _ in range(3))

    def theirs():
        with new_context():
            start = time.process_time()
            module = ir.Module.parse(text)
            seconds = time.process_time() - start
            del module
            return seconds

    peer = min(theirs() for _ in range(3))
    print(f"parse and verify {len(text) / 1e6:.0f} MB: {ours:.2f} s", end="")
    print(f", against {peer:.2f} s for jaxlib ({peer / ours:.1f} times)")


def generation(folder):
    seconds = rates("generate", 20_000)
    print(f"generate and evaluate cases of 20 ops: {1 / seconds.mean():.0f} a second", end="")
    print(f", and {1 / np.median(seconds):.0f} at the median case's pace")


def time_reference(case):
    """Seconds for one run in StableHLO's interpreter, or None. It aborts on an op that it lacks."""
    reader, writer = os.pipe()
    if not os.fork():
        os.close(2)
        try:
            with new_context():
                module = ir.Module.parse(case)
                inputs = [*map(ir.Attribute.parse, re.findall(r"(?m)^// input: (.*)", case))]
                run = functools.partial(stablehlo.eval_module, module, inputs)
                seconds = min(timeit.repeat(run, timer=time.process_time, number=1, repeat=4))
                os.write(writer, str(seconds).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as answer:
        seconds = answer.read()
    os.wait()
    return float(seconds) if seconds else None


def race_reference(name, cases, folder):
    timed = [(case, seconds) for case in cases if (seconds := time_reference(case))]
    if not timed:
        print(f"evaluate {name}: the reference interpreter cannot")
        return
    (folder / "cases.mlir").write_text("\n// -----\n".join(case for case, _ in timed))
    ours, peer = rates("evaluate", folder / "cases.mlir")[0], sum(seconds for _, seconds in timed)
    print(f"evaluate {name} with the envelope: {1e6 * ours / len(timed):.0f} µs", end="")
    print(f", against {1e6 * peer / len(timed):.0f} µs for the reference ({peer / ours:.1f} times)")


def evaluation(folder):
    """Parsing is left out on both sides."""
    flags = ["--target", "stablehlo-ref", "--count", 500, "--seed", 1]
    cases = measure("gen", *flags, folder=folder)[0].split("// -----\n")
    race_reference("a generated case", cases, folder)
    for model in sorted(MODELS.glob("*.mlir")):
        inputs = sorted(MODELS.glob(f"{model.stem}.in?.npy"))
        with new_context():
            header = "".join(f"// input: {to_attribute(np.load(path))}\n" for path in inputs)
        race_reference(model.stem, [header + model.read_text()], folder)


def linalg(folder):
    """Each beside the StableHLO op that computes the same, with the envelope, on inexact sums."""
    square = "128x128"
    window = "dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}"
    groups = "{batch_group_count = 1 : i64, feature_group_count = 1 : i64}"
    for name, peer, *shapes in (
        ("matmul", "dot %a, %b", square, square, square),
        (
            "conv_2d_nhwc_hwcf",
            f"convolution(%a, %b) {window} {groups}",
            *("1x34x34x16", "3x3x16x32", "1x32x32x32"),
        ),
    ):
        a, b, c = (f"tensor<{shape}xf32>" for shape in shapes)
        start = f"// input: dense<0.1> : {a}\n// input: dense<0.3> : {b}\n"
        start += f"func.func @main(%a: {a}, %b: {b}) -> {c} {{\n"
        ours = f"%c = arith.constant dense<0.0> : {c}\n"
        ours += f"%r = linalg.{name} ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}"
        seconds = []
        for body in (ours, f"%r = stablehlo.{peer} : ({a}, {b}) -> {c}"):
            (folder / "case.mlir").write_text(f"{start}{body}\nreturn %r : {c}\n}}\n")
            seconds.append(min(rates("evaluate", folder / "case.mlir")[0] for _ in range(5)))
        print(f"linalg.{name}: {1e3 * seconds[0]:.1f} ms", end="")
        print(f", {seconds[0] / seconds[1]:.2f} times as long as StableHLO's")


def xla(folder):
    """The search of a hunt, with no triage."""
    cases = 2000
    ours, theirs = rates("search", CHEAP_XLA, cases)
    print(f"XLA with the cheap options: {cases / (ours + theirs):.0f} cases a second", end="")
    print(f", {100 * ours / (ours + theirs):.1f}% of the time in misfold")


def jobs(folder):
    """In wall time. Two separate hunts show what the machine gives two processes."""

    def rate(*counts):
        flags = ["--target", "rewrite", "--cases", "40000", "--seed", "1"]
        start = time.monotonic()
        hunts = [
            subprocess.Popen(
                [MISFOLD, "fuzz", *flags, "--jobs", str(n), "--out", tempfile.mkdtemp(dir=folder)],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            for n in counts
        ]
        if any([hunt.wait() for hunt in hunts]):  # noqa: C419 - each must be waited for
            raise SystemExit("a hunt on rewrite failed")
        return len(counts) / (time.monotonic() - start)

    one = rate(1)
    print(f"two jobs against one: {rate(2) / one:.2f} times; two hunts: {rate(1, 1) / one:.2f}")


with tempfile.TemporaryDirectory() as scratch:
    usual = (
        scaling,
        weights,
        matmul,
        throughput,
        parsing,
        generation,
        evaluation,
        linalg,
        xla,
        jobs,
    )
    for bench in (*usual, gpt2):
        if bench.__name__ in sys.argv[2:] or (bench in usual and not sys.argv[2:]):
            bench(Path(scratch))
