// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x1x1xi32>
// expect: dense<0> : tensor<1x1xi32>
// observed: dense<0> : tensor<1x1x1xi32>
// why: A Neg after a product with a constant vector brings back the dimension that the product drops.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1xi32>) -> tensor<1x1xi32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "onnx.MatMul"(%arg0, %0) : (tensor<1x1x1xi32>, tensor<1xi32>) -> tensor<1x1xi32>
    %2 = "onnx.Neg"(%1) : (tensor<1x1xi32>) -> tensor<1x1xi32>
    return %2 : tensor<1x1xi32>
  }
}
