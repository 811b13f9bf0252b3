// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// input: dense<> : tensor<2x0xi32>
// why: Scan divides by the length of its input.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<2x0xi32>) -> tensor<2x2x0xi32> {
    %0:2 = "onnx.Scan"(%arg1, %arg0) <{num_scan_inputs = 1 : i64, scan_output_axes = array<i64: 1>}> ({
    ^bb0(%arg4: tensor<i32>, %arg5: tensor<i32>):
      "onnx.Yield"(%arg2, %arg3) : (tensor<i32>, tensor<2x0xi32>) -> ()
    }) : (tensor<i32>, tensor<2xi32>) -> (tensor<i32>, tensor<2x2x0xi32>)
    return %0#1 : tensor<2x2x0xi32>
  }
}
