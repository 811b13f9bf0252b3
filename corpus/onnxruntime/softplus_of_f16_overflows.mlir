// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<510.0> : tensor<f16>
// expect: dense<510.0> : tensor<f16>
// observed: dense<0x7C00> : tensor<f16>
// why: In f16 Softplus is expanded to log(exp(x) + 1), which overflows although the result is near x.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<f16>) -> tensor<f16> {
    %0 = "onnx.Softplus"(%arg0) : (tensor<f16>) -> tensor<f16>
    return %0 : tensor<f16>
  }
}
