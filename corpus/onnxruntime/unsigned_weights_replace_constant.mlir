// target: onnxruntime
// options: session.x64quantprecision=1
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<1.0> : tensor<f32>
// why: QDQS8ToU8Transformer adds a constant twice when the dequantised value has two uses.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
    %0 = "onnx.Constant"() <{value = dense<-120> : tensor<i8>}> : () -> tensor<i8>
    %1 = "onnx.DequantizeLinear"(%0, %arg0) : (tensor<i8>, tensor<f32>) -> tensor<f32>
    return %1, %1 : tensor<f32>, tensor<f32>
  }
}
