// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<-2147483648> : tensor<1xi32>
// expect: dense<0> : tensor<1xi64>
// observed: dense<-1> : tensor<1xi64>
// why: Where every element is the lowest integer, the index is -1.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi64> {
    %0 = "onnx.ArgMax"(%arg0) : (tensor<1xi32>) -> tensor<1xi64>
    return %0 : tensor<1xi64>
  }
}
