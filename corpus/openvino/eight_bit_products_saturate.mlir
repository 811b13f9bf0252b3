// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[60], [78]]]> : tensor<1x2x1xi8>
// input: dense<[[111, 113]]> : tensor<1x2xi8>
// expect: dense<12> : tensor<1x1x1xi8>
// observed: dense<11> : tensor<1x1x1xi8>
// flaky: yes
// why: Without VNNI, pairs of 8-bit products are added in 16 bits, and saturate. A processor that has it does not show this.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x2x1xi8>, %arg1: tensor<1x2xi8>) -> tensor<1x1x1xi8> {
    %0 = "onnx.Constant"() <{value = dense<0.027394297> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %3 = "onnx.QLinearMatMul"(%arg1, %0, %1, %arg0, %0, %1, %2, %1) : (tensor<1x2xi8>, tensor<f32>, tensor<i8>, tensor<1x2x1xi8>, tensor<f32>, tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<1x1x1xi8>
    return %3 : tensor<1x1x1xi8>
  }
}
