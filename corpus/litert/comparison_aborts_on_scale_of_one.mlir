// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// reason: the worker ended with signal 6 (Aborted): INFO: Created TensorFlow Lite XNNPACK delegate for CPU.
// input: dense<0> : tensor<i8>
// input: dense<0> : tensor<i8>
// why: The kernel aborts when a scale is 1.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 0.004138853866606951:-128>>, %arg1: tensor<!quant.uniform<i8:f32, 1.000000e+00:-128>>) -> tensor<i1> {
    %0 = tfl.less(%arg0, %arg1) : (tensor<!quant.uniform<i8:f32, 0.004138853866606951:-128>>, tensor<!quant.uniform<i8:f32, 1.000000e+00:-128>>) -> tensor<i1>
    return %0 : tensor<i1>
  }
}
