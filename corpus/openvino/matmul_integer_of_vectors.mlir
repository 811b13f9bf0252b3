// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1xui8>
// input: dense<0> : tensor<1xi8>
// expect: dense<0> : tensor<i32>
// observed: dense<0> : tensor<1xi32>
// why: The product of two vectors keeps a dimension.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1xui8>, %arg1: tensor<1xi8>) -> tensor<i32> {
    %0 = "onnx.MatMulInteger"(%arg0, %arg1) : (tensor<1xui8>, tensor<1xi8>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
