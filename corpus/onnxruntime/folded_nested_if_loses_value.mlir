// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// why: Folding an If within an If loses a value that two ops use.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i1>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i32> {
    %0 = "onnx.Constant"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
    %1:2 = "onnx.If"(%0) ({
      "onnx.Yield"(%arg1, %arg2) : (tensor<i1>, tensor<i32>) -> ()
    }, {
      %2 = "onnx.If"(%0) ({
        "onnx.Yield"(%arg0) : (tensor<i32>) -> ()
      }, {
        "onnx.Yield"(%arg3) : (tensor<i32>) -> ()
      }) : (tensor<i1>) -> tensor<i32>
      %3 = "onnx.Cast"(%2) <{to = 9 : i64}> : (tensor<i32>) -> tensor<i1>
      %4 = "onnx.Identity"(%2) : (tensor<i32>) -> tensor<i32>
      "onnx.Yield"(%3, %4) : (tensor<i1>, tensor<i32>) -> ()
    }) : (tensor<i1>) -> (tensor<i1>, tensor<i32>)
    return %1#1 : tensor<i32>
  }
}
