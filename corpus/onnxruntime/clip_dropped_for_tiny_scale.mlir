// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<1> : tensor<ui8>
// observed: dense<0> : tensor<ui8>
// why: ClipQuantRewrite compares bounds with an absolute epsilon, and drops a Clip that matters under a tiny scale.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<ui8> {
    %0 = "onnx.Abs"(%arg0) : (tensor<f32>) -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<2.9802322e-08> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.Clip"(%0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %3 = "onnx.Constant"() <{value = dense<0> : tensor<ui8>}> : () -> tensor<ui8>
    %4 = "onnx.QuantizeLinear"(%2, %1, %3) : (tensor<f32>, tensor<f32>, tensor<ui8>) -> tensor<ui8>
    return %4 : tensor<ui8>
  }
}
