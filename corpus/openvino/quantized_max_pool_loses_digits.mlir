// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// flaky: yes
// input: dense<6.78233> : tensor<1x1x1xf32>
// expect: dense<109> : tensor<1x1x1xui8>
// observed: dense<112> : tensor<1x1x1xui8>
// why: A QuantizeLinear after a max pool is off by several steps.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf32>) -> tensor<1x1x1xui8> {
    %0 = "onnx.GlobalMaxPool"(%arg0) : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %1 = "onnx.Constant"() <{value = dense<6.250000e-02> : tensor<f32>}> : () -> tensor<f32>
    %2 = "onnx.QuantizeLinear"(%0, %1) : (tensor<1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xui8>
    return %2 : tensor<1x1x1xui8>
  }
}
