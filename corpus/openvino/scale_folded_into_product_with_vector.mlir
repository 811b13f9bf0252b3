// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<2x2xi32>
// input: dense<1> : tensor<2xi32>
// expect: dense<[2, 4]> : tensor<2xi32>
// observed: dense<3> : tensor<2xi32>
// why: A constant that scales the result of a product with a vector is folded into the vector.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<2x2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.MatMul"(%arg0, %arg1) : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %1 = "onnx.Constant"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
    %2 = "onnx.Mul"(%1, %0) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %2 : tensor<2xi32>
  }
}
