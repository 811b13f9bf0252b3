// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<true> : tensor<i1>
// observed: dense<1.0> : tensor<f32>
// why: The mask has the input's type, not bool.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<i1> {
    %0:2 = "onnx.Dropout"(%arg0) : (tensor<f32>) -> (tensor<f32>, tensor<i1>)
    return %0#1 : tensor<i1>
  }
}
