// The folder multiplies by 6, and then divides by it.
// target: openvino
module attributes {onnx.opset = 18 : i64} {
  func.func @main() -> tensor<2xf32> {
    %0 = "onnx.Constant"() <{value = dense<[0.000000e+00, 3.8343463]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = "onnx.HardSwish"(%0) : (tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}
