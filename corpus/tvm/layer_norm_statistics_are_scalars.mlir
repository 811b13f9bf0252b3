// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<f32>
// why: The mean and the inverse deviation come back without their dimensions.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
    %0:3 = "onnx.LayerNormalization"(%arg0, %arg1) : (tensor<1xf32>, tensor<1xf32>) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
    return %0#1 : tensor<1xf32>
  }
}
