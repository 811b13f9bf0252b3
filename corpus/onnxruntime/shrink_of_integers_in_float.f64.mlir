// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<41.33333333333333> : tensor<f64>
// expect: dense<41.33333333333333> : tensor<f64>
// observed: dense<41.33333206176758> : tensor<f64>
// why: Shrink computes in f32, also for f64.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<f64>) -> tensor<f64> {
    %0 = "onnx.Shrink"(%arg0) : (tensor<f64>) -> tensor<f64>
    return %0 : tensor<f64>
  }
}
