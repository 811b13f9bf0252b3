// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x4xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui8>
// expect: dense<0> : tensor<1x1x2xui8>
// observed: dense<0> : tensor<1x2xui8>
// why: A batch dimension of one that only the constant weights have is lost.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<1x4xui8>, %arg1: tensor<f32>, %arg2: tensor<ui8>, %arg3: tensor<f32>, %arg4: tensor<ui8>) -> tensor<1x1x2xui8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<ui8>}> : () -> tensor<ui8>
    %2 = "onnx.Constant"() <{value = dense<0> : tensor<1x4x2xui8>}> : () -> tensor<1x4x2xui8>
    %3 = "onnx.QLinearMatMul"(%arg0, %arg1, %arg2, %2, %0, %1, %arg3, %arg4) : (tensor<1x4xui8>, tensor<f32>, tensor<ui8>, tensor<1x4x2xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<1x1x2xui8>
    return %3 : tensor<1x1x2xui8>
  }
}
