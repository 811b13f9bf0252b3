// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// flaky: yes
// input: dense<1.0> : tensor<2xf32>
// expect: dense<[42, 255]> : tensor<2xui8>
// observed: dense<[42, 0]> : tensor<2xui8>
// why: In a snippet, a value beyond the range of i32 is quantised to 0, not to 255.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xui8> {
    %0 = "onnx.Constant"() <{value = dense<[0.000000e+00, 2.1474836e+09]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = "onnx.Add"(%arg0, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %2 = "onnx.Constant"() <{value = dense<0.023679016> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.QuantizeLinear"(%1, %2) : (tensor<2xf32>, tensor<f32>) -> tensor<2xui8>
    return %3 : tensor<2xui8>
  }
}
