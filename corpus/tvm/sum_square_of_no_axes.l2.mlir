// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<-1.0> : tensor<f32>
// expect: dense<1.0> : tensor<f32>
// observed: dense<-1.0> : tensor<f32>
// why: With noop_with_empty_axes, ONNX still squares. The input comes back as it is.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.ReduceL2"(%arg0) <{noop_with_empty_axes = 1 : i64}> : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
