// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<f32>
// why: Constant folding refuses a Cast to an integer with saturate = 0, which runs when it is not folded.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<ui8>}> : () -> tensor<ui8>
    %1 = "onnx.Cast"(%0) <{to = 1 : i64}> : (tensor<ui8>) -> tensor<f32>
    %2 = "onnx.Cast"(%1) <{saturate = 0 : i64, to = 2 : i64}> : (tensor<f32>) -> tensor<ui8>
    return %arg0 : tensor<f32>
  }
}
