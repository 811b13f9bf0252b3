// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<i32>
// expect: dense<0> : tensor<i32>
// observed: dense<1> : tensor<i32>
// why: min(relu(x + 3), 6) / 6 is fused as a hard sigmoid on integers too, and is then rounded up.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "onnx.Constant"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
    %1 = "onnx.Add"(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "onnx.Relu"(%1) : (tensor<i32>) -> tensor<i32>
    %3 = "onnx.Constant"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
    %4 = "onnx.Min"(%2, %3) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %5 = "onnx.Div"(%4, %3) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %5 : tensor<i32>
  }
}
