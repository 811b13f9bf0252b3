// target: tvm
// options: fold=1,fuse=1,simplify=1
// versions: reproduces on TVM 0.27.0.post1
// verdict: crash
// input: dense<0> : tensor<1x2x1xi32>
// why: A graph pass regroups two products although one operand is a vector.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x2x1xi32>) -> tensor<1x2xi32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "onnx.MatMul"(%arg0, %0) : (tensor<1x2x1xi32>, tensor<1xi32>) -> tensor<1x2xi32>
    %2 = "onnx.Constant"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
    %3 = "onnx.MatMul"(%1, %2) : (tensor<1x2xi32>, tensor<2x2xi32>) -> tensor<1x2xi32>
    return %3 : tensor<1x2xi32>
  }
}
