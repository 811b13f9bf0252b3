// target: tvm
// options: fold=1,fuse=1,simplify=1
// versions: reproduces on TVM 0.27.0.post1
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<2x2x1xi32>
// input: dense<0> : tensor<2x1x1xi32>
// expect: dense<0> : tensor<2x1xi32>
// observed: dense<0> : tensor<2x2x1xi32>
// why: A graph pass regroups two products although one operand is a vector, and the result gains a dimension.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2x2x1xi32>, %arg2: tensor<2x1x1xi32>) -> tensor<2x1xi32> {
    %0 = "onnx.MatMul"(%arg1, %arg2) : (tensor<2x2x1xi32>, tensor<2x1x1xi32>) -> tensor<2x2x1xi32>
    %1 = "onnx.MatMul"(%arg0, %0) : (tensor<2xi32>, tensor<2x2x1xi32>) -> tensor<2x1xi32>
    return %1 : tensor<2x1xi32>
  }
}
