// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x16xi32>
// input: dense<16> : tensor<1xi64>
// expect: dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]]> : tensor<1x16xi64>
// observed: dense<[[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]]> : tensor<1x16xi64>
// why: Of equal elements, the lower index must come first.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x16xi32>, %arg1: tensor<1xi64>) -> tensor<1x?xi64> {
    %0:2 = "onnx.TopK"(%arg0, %arg1) : (tensor<1x16xi32>, tensor<1xi64>) -> (tensor<1x?xi32>, tensor<1x?xi64>)
    return %0#1 : tensor<1x?xi64>
  }
}
