// target: tvm
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<0> : tensor<1x1x1x1xi32>
// expect: dense<0> : tensor<1x1x2x2xi32>
// observed: dense<[[[[49, 21938], [21938, 0]]]]> : tensor<1x1x2x2xi32>
// why: Reflecting a dimension of size 1 reads outside the tensor.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xi32>) -> tensor<1x1x2x2xi32> {
    %0 = "onnx.Constant"() <{value = dense<[0, 0, 1, 1, 0, 0, 0, 0]> : tensor<8xi64>}> : () -> tensor<8xi64>
    %1 = "onnx.Pad"(%arg0, %0) <{mode = "reflect"}> : (tensor<1x1x1x1xi32>, tensor<8xi64>) -> tensor<1x1x2x2xi32>
    return %1 : tensor<1x1x2x2xi32>
  }
}
