// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[0.0, 0.0], [0.0, -0.12604636]]> : tensor<2x2xf32>
// input: dense<[1.0, 2.0]> : tensor<2xf32>
// expect: dense<[[0xFFC00000, 0xFFC00000], [0xFFC00000, 0.10930461]]> : tensor<2x2xf32>
// observed: dense<[[0xFFC00000, 0xFFC00000], [0xFFC00000, 0.10930467]]> : tensor<2x2xf32>
// why: ONNX asks for C's fmod, which is exact. It is computed as x - trunc(x / y) * y.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Mod"(%arg1, %arg0) <{fmod = 1 : i64}> : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
