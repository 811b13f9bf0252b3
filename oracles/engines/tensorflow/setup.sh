# shellcheck shell=bash
declare_engine tensorflow MISFOLD_TF_PYTHON bin/python3 tf tf-grappler tf-xla tf-cluster tflite tf-passes

# Only on x86-64 is there a package without the GPU's kernels.
setup_tensorflow() {
    local package=tensorflow
    [ "$(uname -m)" != x86_64 ] || package=tensorflow-cpu
    setup_python_engine tensorflow "${1:-2.21.0}" tensorflow $package
}
