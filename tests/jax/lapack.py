"""Dumps calls to LAPACK: lapack.py DIR [SIZE [SEED]].

Beside each DIR/NAME/case.mlir is `faulty`, which stands in for the Python of the engine `xla`. It
spoils one result of one routine in each module on its way in: floats by 1%, and integers by one.
"""

import re
import shlex
import sys
from pathlib import Path

import plant


def spoilt(text, routine, result):
    call = re.search(rf"(%\w+)(:\d+)? = \S+ @lapack_.{routine}_ffi.* -> (.*)", text)
    if not call:
        return text
    name = f"{call[1]}#{result}" if call[2] else call[1]
    kind = re.findall(r"tensor<\w+>", call[3])[result]
    op, amount = ("add", 1) if "i32" in kind else ("multiply", 1.01)
    rest, keyword, others = text[call.end() :].partition("func.func")
    lines = [
        text[: call.end()],
        f"%amount = stablehlo.constant dense<{amount}> : {kind}",
        f"%wrong = stablehlo.{op} {name}, %amount : {kind}",
        re.sub(rf"{name}\b", "%wrong", rest) + keyword + others,
    ]
    return "\n".join(lines)


def main(folder, size="6", seed="0"):
    import jax
    import misfold_jax
    import numpy as np

    jax.config.update("jax_enable_x64", True)
    n, random, linalg = int(size), np.random.default_rng(int(seed)), jax.numpy.linalg

    def normal(*shape):
        return random.normal(size=shape).astype(np.float32)

    def dump(name, f, args, routine, result):
        engine = Path(misfold_jax.dump(f, *args, dir=f"{folder}/{name}")).with_name("faulty")
        command = [sys.executable, "-B", str(Path(__file__).resolve()), "--serve", routine]
        engine.write_text(f"#!/bin/sh\nexec {shlex.join(command)} {result}\n")
        engine.chmod(0o755)

    def from_right(a, b):
        return jax.lax.linalg.triangular_solve(a, b, transpose_a=True)

    def convolve(x, kernel):
        fft = jax.numpy.fft
        return fft.irfft(fft.rfft(x, 2048) * fft.rfft(kernel, 2048))[:1024]

    square, tall = normal(2, n, n), normal(n + 3, n)
    positive = square @ square.transpose(0, 2, 1) + n * np.eye(n, dtype=np.float32)
    dump("cholesky", linalg.cholesky, [positive], "potrf", 0)
    dump("solve", linalg.solve, [square, normal(2, n, 3)], "trsm", 0)
    dump("right", from_right, [positive[0], tall], "trsm", 0)
    dump("lu", jax.lax.linalg.lu, [tall], "getrf", 0)
    dump("pivots", lambda a: jax.lax.linalg.lu(a)[:2], [tall.T], "getrf", 1)
    dump("qr", linalg.qr, [tall.T.astype(np.float64)], "geqrf", 1)
    dump("q", lambda a: linalg.qr(a, mode="complete"), [tall], "orgqr", 0)
    dump("eigh", linalg.eigh, [positive], "syevd", 1)
    dump("svd", linalg.svd, [tall], "gesdd", 2)
    dump("svdvals", linalg.svdvals, [square.astype(np.float64)], "gesdd", 1)

    misfold_jax.dump(convolve, normal(1024), normal(1024), dir=f"{folder}/fft")
    for name in "cholesky", "eigh", "fft":
        first, *rest = map(np.load, sorted(Path(folder, name).glob("out*.npy")))
        np.savez(f"{folder}/{name}/off.npz", first * np.float32(1.001), *rest)


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        plant.planted = spoilt
        plant.serve(sys.argv[2], int(sys.argv[3]))
    else:
        main(*sys.argv[1:])
