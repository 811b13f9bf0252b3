// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<false> : tensor<1xi1>
// expect: dense<false> : tensor<1xi1>
// observed: dense<> : tensor<0xi1>
// why: With dynamic shapes, a Where whose three operands are one value gives an empty tensor.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1xi1>) -> tensor<1xi1> {
    %0 = "onnx.Where"(%arg0, %arg0, %arg0) : (tensor<1xi1>, tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
    return %0 : tensor<1xi1>
  }
}
