// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1xf32>
// expect: dense<1.0> : tensor<1x1xf32>
// observed: dense<0.0> : tensor<1x1xf32>
// why: An InstanceNormalization of one element with a constant bias gives zero.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.InstanceNormalization"(%arg0, %0, %0) : (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    return %1 : tensor<1x1xf32>
  }
}
