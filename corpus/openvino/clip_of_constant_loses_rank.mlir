// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<i32>
// why: A Clip of a constant of one element with a scalar bound gives a scalar.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<i32>) -> tensor<1xi32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "onnx.Clip"(%0, %arg0) : (tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
