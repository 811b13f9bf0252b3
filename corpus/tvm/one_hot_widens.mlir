// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// expect: dense<0> : tensor<2x1xi32>
// observed: dense<0> : tensor<2x1xi64>
// why: The result is i64, whatever the type of the values.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2x1xi32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
    %2 = "onnx.OneHot"(%arg0, %0, %1) : (tensor<2xi32>, tensor<i32>, tensor<2xi32>) -> tensor<2x1xi32>
    return %2 : tensor<2x1xi32>
  }
}
