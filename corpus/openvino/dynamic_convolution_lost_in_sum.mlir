// target: openvino
// options: snippets=off,shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x2xf32>
// input: dense<0.0> : tensor<1x1x1xf32>
// expect: dense<2.0> : tensor<1x1x1xf32>
// observed: dense<0.0> : tensor<1x1x1xf32>
// why: With dynamic shapes, a convolution that is fused with an Add contributes nothing.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x2xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
    %1 = "onnx.Conv"(%arg0, %0) : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x1xf32>
    %2 = "onnx.Add"(%1, %arg1) : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    return %2 : tensor<1x1x1xf32>
  }
}
