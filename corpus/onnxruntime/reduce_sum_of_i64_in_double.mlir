// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[0, 0, -4853497835293688846]> : tensor<3xi64>
// expect: dense<-4853497835293688846> : tensor<1xi64>
// observed: dense<-4853497835293688832> : tensor<1xi64>
// why: The sum is taken in f64. ReduceMean does the same.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<3xi64>) -> tensor<1xi64> {
    %0 = "onnx.ReduceSum"(%arg0) : (tensor<3xi64>) -> tensor<1xi64>
    return %0 : tensor<1xi64>
  }
}
