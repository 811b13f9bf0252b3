# shellcheck shell=bash
declare_engine xla MISFOLD_XLA_PYTHON bin/python3 xla stablehlo-ref stablehlo-passes
jaxlib_version=0.12.0.1

setup_xla() { setup_python_engine xla "${1:-$jaxlib_version}" jaxlib jaxlib; }

# jax itself is for misfold_jax and for xla:platform=NAME. It has a prefix of its own, since the xla
# engine must work without it.
setup_jax() { setup_python_engine jax "${1:-$jaxlib_version}" jax jaxlib jax; }
