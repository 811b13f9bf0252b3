// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<-1.0> : tensor<1x1x1x1xf32>
// expect: dense<false> : tensor<1x1x1x1xi1>
// observed: dense<true> : tensor<1x1x1x1xi1>
// why: A Cast of MaxPool's indices is applied to its values.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xi1> {
    %0:2 = "onnx.MaxPool"(%arg0) <{kernel_shape = array<i64: 1, 1>}> : (tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1x1x1x1xi64>)
    %1 = "onnx.Cast"(%0#1) <{to = 9 : i64}> : (tensor<1x1x1x1xi64>) -> tensor<1x1x1x1xi1>
    return %1 : tensor<1x1x1x1xi1>
  }
}
