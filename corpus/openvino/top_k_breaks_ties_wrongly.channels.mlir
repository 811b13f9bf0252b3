// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1xf32>
// input: dense<2> : tensor<1xi64>
// input: dense<0.0> : tensor<2x1x1xf32>
// expect: dense<[[[0], [1]]]> : tensor<1x2x1xi64>
// observed: dense<[[[1], [0]]]> : tensor<1x2x1xi64>
// why: Of equal elements, the lower index must come first.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1xi64>, %arg2: tensor<2x1x1xf32>) -> tensor<1x?x1xi64> {
    %0 = "onnx.Conv"(%arg0, %arg2) : (tensor<1x1x1xf32>, tensor<2x1x1xf32>) -> tensor<1x2x1xf32>
    %1:2 = "onnx.TopK"(%0, %arg1) <{axis = 1 : i64}> : (tensor<1x2x1xf32>, tensor<1xi64>) -> (tensor<1x?x1xf32>, tensor<1x?x1xi64>)
    return %1#1 : tensor<1x?x1xi64>
  }
}
