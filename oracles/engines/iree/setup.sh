# shellcheck shell=bash
declare_engine iree MISFOLD_IREE_PYTHON bin/python3 iree iree-opt
iree_version=3.13.0

setup_iree() {
    setup_python_engine iree "${1:-$iree_version}" iree.runtime iree-base-compiler iree-base-runtime
}
