// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<1xi64>
// why: The mean of i32 comes back as i64.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "onnx.ReduceMean"(%arg0) : (tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
