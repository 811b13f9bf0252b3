// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<i32>
// why: An Add of zeros is dropped although they have a higher rank.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<i32>) -> tensor<1xi32> {
    %0 = "onnx.Gather"(%arg0, %arg1) : (tensor<1xi32>, tensor<i32>) -> tensor<i32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "onnx.Add"(%0, %1) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
