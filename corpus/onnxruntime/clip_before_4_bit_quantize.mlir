// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: FAIL : clip_quantizelinear.cc:79: Unexpected data type for QuantizeLinear input y_zero_point of 21 
// input: dense<0.0> : tensor<f32>
// why: ClipQuantRewrite throws on a 4-bit zero point, where it should leave the graph alone.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<ui4> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Clip"(%arg0) : (tensor<f32>) -> tensor<f32>
    %2 = "onnx.Constant"() <{value = dense<0> : tensor<ui4>}> : () -> tensor<ui4>
    %3 = "onnx.QuantizeLinear"(%1, %0, %2) : (tensor<f32>, tensor<f32>, tensor<ui4>) -> tensor<ui4>
    return %3 : tensor<ui4>
  }
}
