// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<0.0> : tensor<2x2xf32>
// expect: dense<0.0> : tensor<2xf32>
// expect: dense<0> : tensor<2x2xui8>
// observed: dense<0.0> : tensor<1x2xf32>
// observed: dense<0> : tensor<2x2xui8>
// why: A Gather with a scalar index keeps its dimension when its operand also feeds a QuantizeLinear.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2x2xui8>) {
    %0 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = "onnx.Mul"(%arg1, %0) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    %2 = "onnx.Gather"(%1, %arg0) : (tensor<2x2xf32>, tensor<i32>) -> tensor<2xf32>
    %3 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %4 = "onnx.QuantizeLinear"(%1, %3) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xui8>
    return %2, %4 : tensor<2xf32>, tensor<2x2xui8>
  }
}
