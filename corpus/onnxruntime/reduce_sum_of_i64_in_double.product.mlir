// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<2535102277243888318> : tensor<i64>
// expect: dense<2535102277243888318> : tensor<i64>
// observed: dense<2535102277243888128> : tensor<i64>
// why: The sum is taken in f64. ReduceMean does the same.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<i64>) -> tensor<i64> {
    %0 = "onnx.ReduceProd"(%arg0) : (tensor<i64>) -> tensor<i64>
    return %0 : tensor<i64>
  }
}
