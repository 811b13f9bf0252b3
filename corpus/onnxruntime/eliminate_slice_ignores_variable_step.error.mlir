// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<3x2xi32>
// input: dense<2> : tensor<1xi64>
// why: EliminateSlice removes a slice whose step is not a constant.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<3x2xi32>, %arg1: tensor<1xi64>) -> tensor<2x3x3xi32> {
    %0 = "onnx.Transpose"(%arg0) : (tensor<3x2xi32>) -> tensor<2x3xi32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "onnx.Constant"() <{value = dense<9223372036854775807> : tensor<1xi64>}> : () -> tensor<1xi64>
    %3 = "onnx.NoValue"() : () -> none
    %4 = "onnx.Slice"(%0, %1, %2, %3, %arg1) : (tensor<2x3xi32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<?x3xi32>
    %5 = "onnx.Constant"() <{value = dense<[2, 3, 3]> : tensor<3xi64>}> : () -> tensor<3xi64>
    %6 = "onnx.Expand"(%4, %5) : (tensor<?x3xi32>, tensor<3xi64>) -> tensor<2x3x3xi32>
    return %6 : tensor<2x3x3xi32>
  }
}
