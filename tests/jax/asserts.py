"""Tests of assert_correct and of cuts. $MISFOLD is the command."""

import functools
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import jax
import jax.numpy as jnp
import misfold_jax
import numpy as np
from jax._src import compiler
from jaxlib.mlir import ir

random = np.random.default_rng(0)
WEIGHTS = [random.normal(size=(16, 16)).astype("f") / 4 for _ in range(3)]
X = random.normal(size=(4, 16)).astype("f")


@jax.custom_jvp
def dense(x, w):
    return jax.jit(jnp.matmul)(x, w)


dense.defjvp(lambda primals, tangents: jax.jvp(jnp.matmul, primals, tangents))


def model(weights, x):
    for number, w in enumerate(weights):
        with jax.named_scope(f"layer{number}"):
            x = jax.nn.relu(dense(x, w) * (1.25 if number == 1 else 1.5))
    return {"y": x}


def faulty_compiler():
    """XLA is given a module whose second layer is 1% off."""
    compile_module = compiler.compile_or_get_cached

    def planted(backend, module, *args, **kwargs):
        text = str(module).replace("1.250000e+00", "1.262500e+00")
        return compile_module(backend, ir.Module.parse(text, module.context), *args, **kwargs)

    return mock.patch.object(compiler, "compile_or_get_cached", planted)


class Tests(unittest.TestCase):
    def setUp(self):
        jax.clear_caches()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.object(tempfile, "tempdir", str(self.folder)))

    def test_a_right_call_gives_its_results_and_leaves_nothing(self):
        results = misfold_jax.assert_correct(model, WEIGHTS, x=X)
        np.testing.assert_array_equal(results["y"], jax.jit(model)(WEIGHTS, X)["y"])
        self.assertEqual([*self.folder.iterdir()], [])

    def test_the_keywords_of_dump_go_to_the_function(self):
        result = misfold_jax.assert_correct(lambda dir, cuts: dir + cuts, dir=1, cuts=2)
        self.assertEqual(result, 3)

    def test_a_wrong_call_names_its_layer_although_it_donates(self):
        with faulty_compiler(), self.assertRaises(AssertionError) as raised:
            misfold_jax.assert_correct(jax.jit(model, donate_argnums=1), WEIGHTS, jnp.array(X))
        self.assertRegex(str(raised.exception), r"\(asserts\.py:\d+, layer1\)")
        self.assertEqual(len([*self.folder.glob("*/*/case.mlir")]), 2)

    def test_what_cannot_be_checked_fails(self):
        def opaque(x):
            return jax.pure_callback(np.sin, jax.ShapeDtypeStruct(x.shape, x.dtype), x)

        with self.assertRaisesRegex(AssertionError, "inconclusive"):
            misfold_jax.assert_correct(opaque, X)

    def test_a_missing_command_is_named(self):
        missing = mock.patch.dict(os.environ, MISFOLD="/no/misfold")
        with missing, self.assertRaisesRegex(FileNotFoundError, "/no/misfold"):
            misfold_jax.assert_correct(model, WEIGHTS, X)

    def test_cuts_reach_into_calls_and_a_wrong_one_is_named(self):
        case = misfold_jax.dump(model, WEIGHTS, X, dir=self.folder, cuts=True)
        text = case.read_text()
        self.assertNotIn(str(Path(__file__).resolve().parent), text)
        self.assertIn("// out0: result['y']\n", text)
        self.assertIn("// out3: cut at layer1/dot_general\n", text)
        judge = functools.partial(
            subprocess.run, [os.environ["MISFOLD"], "judge", case], capture_output=True, text=True
        )
        self.assertEqual(judge().returncode, 0)
        np.save(self.folder / "out3.npy", np.load(self.folder / "out3.npy") * np.float32(1.01))
        self.assertRegex(judge().stdout, r"dot_general' on line \d+ \(asserts\.py:\d+, layer1\)")

    def test_a_result_of_the_plain_run_is_not_held_to_the_cuts_of_another(self):
        for error, status in ((2e-7, 0), (1e-2, 1)):
            jitted = jax.jit(lambda x, w: (x @ w) * 2)
            plain = mock.Mock(wraps=jitted, return_value=jitted(X, WEIGHTS[0]) * (1 + error))
            case = misfold_jax.dump(plain, X, WEIGHTS[0], dir=self.folder, cuts=True)
            self.assertEqual(case.read_text().count("stablehlo.dot_general"), 2)
            judged = subprocess.run([os.environ["MISFOLD"], "judge", case], capture_output=True)
            self.assertEqual(judged.returncode, status)


unittest.main()
