// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: the worker ended with signal 8 (Floating point exception)
// input: dense<> : tensor<1x2x2x0xi1>
// input: dense<> : tensor<1x2x0xi1>
// input: dense<> : tensor<1x2x0xi1>
// why: Scan divides by the length of its input.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x2x2x0xi1>, %arg1: tensor<1x2x0xi1>, %arg2: tensor<1x2x0xi1>) -> tensor<1x2x0xi1> {
    %0 = "onnx.Scan"(%arg2, %arg0) <{num_scan_inputs = 1 : i64, scan_input_axes = array<i64: 2>}> ({
    ^bb0(%arg3: tensor<1x2x0xi1>, %arg4: tensor<1x2x0xi1>):
      "onnx.Yield"(%arg1) : (tensor<1x2x0xi1>) -> ()
    }) : (tensor<1x2x0xi1>, tensor<1x2x2x0xi1>) -> tensor<1x2x0xi1>
    return %0 : tensor<1x2x0xi1>
  }
}
