// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: FAIL : Node (Conv5) Op (Conv) [ShapeInferenceError] Number of spatial dimensions in the weight tensor (2) does not match the number of spatial dimensions in the input tensor (1).
// input: dense<0.0> : tensor<1x1x1xf16>
// input: dense<0.0> : tensor<1x1xf16>
// input: dense<0.0> : tensor<1x1x1x1xf16>
// why: DivMulFusion drops the dimensions of the constant 1.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf16>, %arg1: tensor<1x1xf16>, %arg2: tensor<1x1x1x1xf16>) -> tensor<1x1x1x1xf16> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1x1x1x1xf16>}> : () -> tensor<1x1x1x1xf16>
    %1 = "onnx.Div"(%0, %arg0) : (tensor<1x1x1x1xf16>, tensor<1x1x1xf16>) -> tensor<1x1x1x1xf16>
    %2 = "onnx.Mul"(%1, %arg1) : (tensor<1x1x1x1xf16>, tensor<1x1xf16>) -> tensor<1x1x1x1xf16>
    %3 = "onnx.Conv"(%2, %arg2) : (tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>) -> tensor<1x1x1x1xf16>
    return %3 : tensor<1x1x1x1xf16>
  }
}
