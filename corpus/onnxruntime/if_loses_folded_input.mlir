// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<true> : tensor<i1>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// why: ConstantFolding drops a value that a branch still uses.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %1 = "onnx.Transpose"(%0) : (tensor<i32>) -> tensor<i32>
    %2 = "onnx.CastLike"(%1, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %3 = "onnx.CastLike"(%2, %arg3) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %4 = "onnx.If"(%arg0) ({
      %5 = "onnx.CastLike"(%3, %arg1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      "onnx.Yield"(%5) : (tensor<i32>) -> ()
    }, {
      "onnx.Yield"(%arg2) : (tensor<i32>) -> ()
    }) : (tensor<i1>) -> tensor<i32>
    return %4 : tensor<i32>
  }
}
