# shellcheck shell=bash
declare_engine xla MISFOLD_XLA_PYTHON bin/python3 xla stablehlo-ref stablehlo-passes
jaxlib_version=0.12.2

# A finding's repro_jax.py is confirmed with the same release of jax, which the engine does not see.
setup_xla() {
    setup_python_engine xla "${1:-$jaxlib_version}" jaxlib jaxlib
    local release target=${engine_prefix:?}/front-end
    [ ! -d "$target" ] || return 0
    release=$(pip_in "$engine_prefix" show jaxlib | sed -n 's/^Version: //p')
    quietly pip_in "$engine_prefix" install --only-binary :all: --no-deps --target "$target" \
        "jax==$release" opt_einsum || say "without jax $release, findings have no repro_jax.py"
}

# jax itself is for misfold_jax and for xla:platform=NAME. It has a prefix of its own, since the xla
# engine must work without it.
setup_jax() { setup_python_engine jax "${1:-$jaxlib_version}" jax jaxlib jax; }
