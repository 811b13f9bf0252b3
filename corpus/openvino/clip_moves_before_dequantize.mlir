// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<3.0> : tensor<f32>
// expect: dense<1.0> : tensor<f32>
// observed: dense<0.98538023> : tensor<f32>
// why: The clamp is applied to the stored integers, so its bound is rounded to a step.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.Constant"() <{value = dense<0.032846007> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<ui8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<ui8>, tensor<f32>) -> tensor<f32>
    %3 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %4 = "onnx.Clip"(%2, %0, %3) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
    return %4 : tensor<f32>
  }
}
