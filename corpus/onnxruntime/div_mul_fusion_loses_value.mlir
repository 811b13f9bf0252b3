// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<1> : tensor<i32>
// why: DivMulFusion removes a reciprocal that is itself a factor of the product that it rewrites.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "onnx.Div"(%0, %arg1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "onnx.Mul"(%1, %arg0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %3 = "onnx.Div"(%0, %arg1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %4 = "onnx.Mul"(%1, %3) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    return %2, %4 : tensor<i32>, tensor<i32>
  }
}
