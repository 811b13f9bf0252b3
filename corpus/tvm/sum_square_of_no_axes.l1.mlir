// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<-1> : tensor<i32>
// expect: dense<1> : tensor<i32>
// observed: dense<-1> : tensor<i32>
// why: With noop_with_empty_axes, ONNX still takes the magnitude. The input comes back as it is.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "onnx.ReduceL1"(%arg0) <{noop_with_empty_axes = 1 : i64}> : (tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
