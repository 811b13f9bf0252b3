// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<1x1xui8>
// input: dense<1> : tensor<1x1xi8>
// expect: dense<0> : tensor<1x1xi32>
// observed: dense<2147483520> : tensor<1x1xi32>
// why: A Div that is fused into MatMulInteger gives nearly the largest integer for 0 / 1.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<1x1xui8>, %arg1: tensor<1x1xi8>) -> tensor<1x1xi32> {
    %0 = "onnx.MatMulInteger"(%arg1, %arg0) : (tensor<1x1xi8>, tensor<1x1xui8>) -> tensor<1x1xi32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %2 = "onnx.Div"(%1, %0) : (tensor<i32>, tensor<1x1xi32>) -> tensor<1x1xi32>
    return %2 : tensor<1x1xi32>
  }
}
