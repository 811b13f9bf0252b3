// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<i32>
// why: The ops are fused as a hard sigmoid although one constant has a higher rank.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<i32>) -> tensor<1xi32> {
    %0 = "onnx.Constant"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
    %1 = "onnx.Add"(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "onnx.Relu"(%1) : (tensor<i32>) -> tensor<i32>
    %3 = "onnx.Constant"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
    %4 = "onnx.Min"(%2, %3) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    %5 = "onnx.Constant"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
    %6 = "onnx.Div"(%4, %5) : (tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
    return %6 : tensor<1xi32>
  }
}
