// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[1, 2]> : tensor<2xi32>
// input: dense<[1, 2]> : tensor<2xi32>
// expect: dense<[1, 0]> : tensor<2xi32>
// observed: dense<1> : tensor<2xi32>
// why: DivMulFusion makes (1 / a) * b into b / a, which does not hold of integers.
module attributes {onnx.opset = 13 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "onnx.Div"(%0, %arg0) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
    %2 = "onnx.Mul"(%1, %arg1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %2 : tensor<2xi32>
  }
}
