// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1xf32>
// expect: dense<0xFFC00000> : tensor<1x1xf32>
// observed: dense<0xFFC00000> : tensor<1x1x1xf32>
// why: A product with a constant vector keeps the dimension that it should drop once a division is folded into it.
module attributes {onnx.opset = 16 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf32>) -> tensor<1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.MatMul"(%arg0, %0) : (tensor<1x1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    %2 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.Div"(%1, %2) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    return %3 : tensor<1x1xf32>
  }
}
