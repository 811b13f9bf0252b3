// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x2xf32>
// input: dense<[[[1.0]], [[2.0]]]> : tensor<2x1x1xf32>
// expect: dense<[[[1.0, 1.0], [2.0, 2.0]]]> : tensor<1x2x2xf32>
// observed: dense<[[[1.0, 2.0], [1.0, 2.0]]]> : tensor<1x2x2xf32>
// why: After a convolution, two transposes round a Clip with no bounds leave the result transposed.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1x2xf32>, %arg1: tensor<2x1x1xf32>) -> tensor<1x2x2xf32> {
    %0 = "onnx.Conv"(%arg0, %arg1) : (tensor<1x1x2xf32>, tensor<2x1x1xf32>) -> tensor<1x2x2xf32>
    %1 = "onnx.Transpose"(%0) <{perm = array<i64: 0, 2, 1>}> : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %2 = "onnx.Clip"(%1) : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %3 = "onnx.Transpose"(%2) <{perm = array<i64: 0, 2, 1>}> : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    return %3 : tensor<1x2x2xf32>
  }
}
