// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1xf16>
// why: MatmulTransposeFusion moves a transpose past a cast, and a later pass crashes.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf16>) -> tensor<1x1x1xf16> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 1, 2, 0>}> : (tensor<1x1x1xf16>) -> tensor<1x1x1xf16>
    %1 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x1xf16>}> : () -> tensor<1x1xf16>
    %2 = "onnx.MatMul"(%0, %1) : (tensor<1x1x1xf16>, tensor<1x1xf16>) -> tensor<1x1x1xf16>
    return %2 : tensor<1x1x1xf16>
  }
}
