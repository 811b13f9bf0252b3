// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[0.0, -2.0]]]> : tensor<1x1x2xf32>
// expect: dense<0> : tensor<1x1x2xi64>
// observed: dense<[[[0, 1]]]> : tensor<1x1x2xi64>
// why: With dynamic shapes, MaxPool's index under SAME_LOWER is that of another element.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x1x2xf32>) -> tensor<1x1x2xi64> {
    %0:2 = "onnx.MaxPool"(%arg0) <{auto_pad = "SAME_LOWER", kernel_shape = array<i64: 3>}> : (tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xi64>)
    return %0#1 : tensor<1x1x2xi64>
  }
}
