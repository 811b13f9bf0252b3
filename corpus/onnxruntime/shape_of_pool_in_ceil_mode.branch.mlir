// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<false> : tensor<i1>
// input: dense<0.0> : tensor<1x1x2x1xf32>
// why: The kernel drops a window that starts in the padding, but Shape is folded as if it did not.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "onnx.AveragePool"(%arg1) <{ceil_mode = 1 : i64, kernel_shape = array<i64: 1, 1>, strides = array<i64: 2, 1>}> : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "onnx.If"(%arg0) ({
      %2 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
      "onnx.Yield"(%2) : (tensor<1x1x1x1xf32>) -> ()
    }, {
      "onnx.Yield"(%0) : (tensor<1x1x1x1xf32>) -> ()
    }) : (tensor<i1>) -> tensor<1x1x1x1xf32>
    return %1 : tensor<1x1x1x1xf32>
  }
}
