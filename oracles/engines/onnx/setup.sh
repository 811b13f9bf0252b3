# shellcheck shell=bash
declare_engine onnxruntime MISFOLD_ONNXRUNTIME_PYTHON bin/python3 onnxruntime
declare_engine openvino MISFOLD_OPENVINO_PYTHON bin/python3 openvino
declare_engine tvm MISFOLD_TVM_PYTHON bin/python3 tvm
onnxruntime_version=1.32.0
openvino_version=2026.5.1
tvm_version=0.27.0.post1

# A reproducer builds its model with the package onnx.
setup_beside_onnx() {
    # shellcheck disable=SC2034 # setup_python_engine reads it.
    local companions=(onnx ml_dtypes)
    setup_python_engine "$@"
}

# An installation is tried by importing it, and these two would then send telemetry. Older
# releases of OpenVINO heed only CI.
setup_onnxruntime() {
    ORT_DISABLE_TELEMETRY=1 setup_beside_onnx onnxruntime "${1:-$onnxruntime_version}" onnxruntime onnxruntime
}

setup_openvino() {
    OPENVINO_TELEMETRY_OPTOUT=1 CI=true setup_beside_onnx openvino "${1:-$openvino_version}" openvino openvino
}

setup_tvm() { setup_beside_onnx tvm "${1:-$tvm_version}" tvm apache-tvm; }
